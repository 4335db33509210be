package rubus.catalog.type;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// The type of rows that have no name. Records are ordered field by field, NULL after every value.
public final class RecordType extends BytesType {
    private final IntFunction<@Nullable DataType> builtInTypes;

    /// Keys are made where there is no [TypeContext], so for them the types of fields come from `builtInTypes`.
    public RecordType(TypeName name, IntFunction<@Nullable DataType> builtInTypes) {
        super(name, Long.BYTES);
        this.builtInTypes = builtInTypes;
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        throw new SqlException(FEATURE_NOT_SUPPORTED, "input of anonymous composite types is not implemented");
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        return parse(data, typmod, context);
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        List<AnyValue> fields = RecordValue.from(value).fields(context::type);
        BytesBuilder text = new BytesBuilder();
        out.appendByte('(');
        for (int i = 0; i < fields.size(); i++) {
            if (i > 0) {
                out.appendByte(',');
            }
            if (!fields.get(i).isNull()) {
                text.clear();
                fields.get(i).print(text, context);
                if (Quoting.isNeeded(text.view(), '(', ')')) {
                    Quoting.append(text.view(), true, out);
                } else {
                    out.append(text.view());
                }
            }
        }
        out.appendByte(')');
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        List<AnyValue> fields = RecordValue.from(value).fields(context::type);
        out.appendInt(fields.size());
        for (AnyValue field : fields) {
            out.appendInt(field.type().oid());
            field.sendWithLength(out, context);
        }
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        List<AnyValue> lefts = fields(left, leftRow);
        List<AnyValue> rights = fields(right, rightRow);
        for (int i = 0; i < Math.min(lefts.size(), rights.size()); i++) {
            AnyValue one = lefts.get(i);
            AnyValue other = rights.get(i);
            if (one.type() != other.type()) {
                throw new SqlException(
                        DATATYPE_MISMATCH,
                        "cannot compare dissimilar column types " + one.type() + " and " + other.type()
                                + " at record column " + (i + 1));
            }
            int order = one.isNull() || other.isNull()
                    ? Boolean.compare(one.isNull(), other.isNull())
                    : one.compareWith(other);
            if (order != 0) {
                return order;
            }
        }
        if (lefts.size() != rights.size()) {
            throw new SqlException(DATATYPE_MISMATCH, "cannot compare record types with different numbers of columns");
        }
        return 0;
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        key.appendByte(KEY_START);
        for (AnyValue field : fields(values, row)) {
            KeyColumn.ascending(0, field.type()).write(field.vector(), field.row(), key);
        }
        key.appendByte(KEY_END);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        int hash = 0;
        for (AnyValue field : fields(values, row)) {
            hash = 31 * hash + (field.isNull() ? 0 : field.type().hash(field.vector(), field.row()));
        }
        return hash;
    }

    private List<AnyValue> fields(Vector values, int row) {
        return RecordValue.from(((BytesVector) values).get(row)).fields(builtInTypes);
    }
}
