package rubus.catalog.function;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// The Java types in which a declared method can take an argument, each with its reader in [Loop].
enum Carrier {
    BOOLEAN(boolean.class, Boolean.class, "readBoolean"),
    INT(int.class, Integer.class, "readInt"),
    LONG(long.class, Long.class, "readLong"),
    DOUBLE(double.class, Double.class, "readDouble"),
    BYTES(Bytes.class, Bytes.class, "readBytes"),
    STRING(String.class, String.class, "readString"),
    DECIMAL(Decimal.class, Decimal.class, "readDecimal"),
    ARRAY(ArrayValue.class, ArrayValue.class, "readArray"),
    ANY(AnyValue.class, AnyValue.class, "readAny");

    final Class<?> javaType;
    final Class<?> boxedType;
    final String reader;

    Carrier(Class<?> javaType, Class<?> boxedType, String reader) {
        this.javaType = javaType;
        this.boxedType = boxedType;
        this.reader = reader;
    }

    static @Nullable Carrier of(Class<?> type) {
        for (Carrier carrier : values()) {
            if (type == carrier.javaType || type == carrier.boxedType) {
                return carrier;
            }
        }
        return null;
    }

    boolean canHold(DataType type) {
        return switch (this) {
            case BOOLEAN, INT, LONG, DOUBLE -> type.representation() == Representation.LONG || type == Types.ANYENUM;
            case BYTES, STRING, ARRAY -> type.representation() == Representation.BYTES;
            case DECIMAL -> type.representation() == Representation.DECIMAL;
            case ANY -> true;
        };
    }

    Object read(Vector values, int row, DataType type) {
        return switch (this) {
            case BOOLEAN -> Loop.readBoolean(values, row, type);
            case INT -> Loop.readInt(values, row, type);
            case LONG -> Loop.readLong(values, row, type);
            case DOUBLE -> Loop.readDouble(values, row, type);
            case BYTES -> Loop.readBytes(values, row, type);
            case STRING -> Loop.readString(values, row, type);
            case DECIMAL -> Loop.readDecimal(values, row, type);
            case ARRAY -> Loop.readArray(values, row, type);
            case ANY -> Loop.readAny(values, row, type);
        };
    }
}
