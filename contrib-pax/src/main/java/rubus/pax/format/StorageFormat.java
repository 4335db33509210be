package rubus.pax.format;

import rubus.catalog.type.builtin.Types;
import rubus.pax.encoding.RawStream;
import rubus.pax.proto.Type;
import rubus.storage.value.ValueType;

/// How values lie in a DATA stream.
public enum StorageFormat {
    /// As a row holds them: aligned, behind a four-byte header if their length varies, and with nothing for a NULL.
    PORC(1),
    /// As an array does: unaligned, without headers, and with a zero or empty entry for each NULL.
    PORC_VEC(2);

    private final int number;

    StorageFormat(int number) {
        this.number = number;
    }

    static StorageFormat of(int number) {
        return number == PORC_VEC.number ? PORC_VEC : PORC;
    }

    /// The bytes of each value of a type that is passed by value, or else [RawStream#BY_OFFSETS].
    public static int width(ValueType type) {
        return switch (type.storedForm()) {
            case SIGNED, UNSIGNED, FLOAT -> type.length();
            case TID, PADDED, FIXED, VARIABLE, NUMERIC -> RawStream.BY_OFFSETS;
        };
    }

    int number() {
        return number;
    }

    Type.Kind kindOf(ValueType type) {
        boolean vector = this == PORC_VEC;
        if (type == Types.BOOL) {
            return Type.Kind.BOOLEAN;
        }
        if (type == Types.NUMERIC) {
            return vector ? Type.Kind.VEC_DECIMAL : Type.Kind.DECIMAL;
        }
        if (type == Types.BPCHAR) {
            return vector ? Type.Kind.VEC_BPCHAR : Type.Kind.BPCHAR;
        }
        return switch (width(type)) {
            case Byte.BYTES -> Type.Kind.BYTE;
            case Short.BYTES -> Type.Kind.SHORT;
            case Integer.BYTES -> Type.Kind.INT;
            case Long.BYTES -> Type.Kind.LONG;
            default ->
                vector && type.length() != ValueType.VARIABLE_LENGTH ? Type.Kind.VEC_NO_HEADER : Type.Kind.STRING;
        };
    }
}
