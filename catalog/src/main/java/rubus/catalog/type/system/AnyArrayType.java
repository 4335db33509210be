package rubus.catalog.type.system;

import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.vector.Bytes;

/// `anyarray`. A catalog column of this type holds arrays of different types, which can be shown since each names its
/// element type.
public final class AnyArrayType extends PlaceholderType {
    public AnyArrayType(TypeName name) {
        super(name, VARIABLE_LENGTH, Long.BYTES);
    }

    @Override
    DataType actualType(Bytes value, TypeContext context) {
        DataType element = context.type(ArrayValue.elementOid(value));
        DataType array = element == null ? null : element.arrayType();
        return array != null ? array : super.actualType(value, context);
    }
}
