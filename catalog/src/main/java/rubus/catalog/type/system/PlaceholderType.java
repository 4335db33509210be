package rubus.catalog.type.system;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import rubus.catalog.type.AnyValue;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// A type of which SQL can make no value but NULL: one that stands for others in a function's signature, or that a
/// catalog column is declared with and never holds.
public class PlaceholderType extends BytesType {
    public PlaceholderType(TypeName name, int length, int alignment) {
        super(name, length == VARIABLE_LENGTH ? StoredForm.VARIABLE : StoredForm.FIXED, length, alignment);
    }

    static SqlException cannotAccept(DataType type) {
        return new SqlException(FEATURE_NOT_SUPPORTED, "cannot accept a value of type " + type.name());
    }

    @Override
    protected final Bytes parse(Bytes text, int typmod, TypeContext context) {
        throw cannotAccept(this);
    }

    @Override
    protected final Bytes receive(Bytes data, int typmod, TypeContext context) {
        throw cannotAccept(this);
    }

    @Override
    protected final void print(Bytes value, BytesBuilder out, TypeContext context) {
        actualType(value, context).print(vectorOf(value), 0, out, context);
    }

    @Override
    protected final void send(Bytes value, BytesBuilder out, TypeContext context) {
        actualType(value, context).send(vectorOf(value), 0, out, context);
    }

    /// The type that a value really has.
    DataType actualType(Bytes value, TypeContext context) {
        throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot display a value of type " + name());
    }

    @Override
    public final boolean isOrderable() {
        return false;
    }

    @Override
    public final boolean hasEquality() {
        return false;
    }

    private Vector vectorOf(Bytes value) {
        return AnyValue.of(this, value).vector();
    }
}
