package rubus.catalog.type.system;

import rubus.catalog.type.ArrayType;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.vector.Bytes;

/// `anyarray`. A catalog column of this type holds arrays of different types, which can be shown since each names its
/// element type.
public final class AnyArrayType extends PlaceholderType {
    private final TypeName name;

    public AnyArrayType(TypeName name) {
        super(name, VARIABLE_LENGTH, Long.BYTES);
        this.name = name;
    }

    @Override
    DataType actualType(Bytes value, TypeContext context) {
        DataType element = context.type(ArrayValue.elementOid(value));
        if (element == null) {
            return super.actualType(value, context);
        }
        // The statistics of an array column are arrays of arrays, for which there is no declared type.
        DataType array = element.arrayType();
        return array != null ? array : new ArrayType(name, element) {};
    }
}
