package rubus.executor.function.string;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.string.BpcharType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The lengths of strings, and the limit on them.
public final class Lengths {
    private Lengths() {}

    @ScalarFunction(name = "length", arguments = "text", returns = "int4")
    @ScalarFunction(name = "char_length", arguments = "text", returns = "int4")
    @ScalarFunction(name = "character_length", arguments = "text", returns = "int4")
    static int characters(Bytes text) {
        return Utf8.length(text);
    }

    @ScalarFunction(name = "length", arguments = "bpchar", returns = "int4")
    @ScalarFunction(name = "char_length", arguments = "bpchar", returns = "int4")
    @ScalarFunction(name = "character_length", arguments = "bpchar", returns = "int4")
    static int unpaddedCharacters(Bytes text) {
        return Utf8.length(BpcharType.withoutPadding(text));
    }

    @ScalarFunction(name = "length", arguments = "bytea", returns = "int4")
    @ScalarFunction(name = "octet_length", arguments = "bytea", returns = "int4")
    @ScalarFunction(name = "octet_length", arguments = "text", returns = "int4")
    @ScalarFunction(name = "octet_length", arguments = "bpchar", returns = "int4")
    static int bytes(Bytes value) {
        return value.length();
    }

    @ScalarFunction(name = "bit_length", arguments = "bytea", returns = "int4")
    @ScalarFunction(name = "bit_length", arguments = "text", returns = "int4")
    static int bits(Bytes value) {
        if (value.length() > Integer.MAX_VALUE / Byte.SIZE) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "integer out of range");
        }
        return value.length() * Byte.SIZE;
    }

    /// Passes on the length of a result that is about to be made, if a value may be that long.
    static int checked(long length) {
        if (length > Bytes.MAX_LENGTH) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "requested length too large");
        }
        return (int) length;
    }
}
