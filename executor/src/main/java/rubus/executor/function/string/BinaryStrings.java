package rubus.executor.function.string;

import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import rubus.catalog.function.ScalarFunction;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The bytes and bits of a `bytea`, numbered from 0, and digests of strings.
public final class BinaryStrings {
    private BinaryStrings() {}

    @ScalarFunction(
            name = "get_byte",
            arguments = {"bytea", "int4"},
            returns = "int4")
    static int getByte(Bytes bytes, int index) {
        checkIndex(index, bytes.length());
        return Byte.toUnsignedInt(bytes.at(index));
    }

    @ScalarFunction(
            name = "set_byte",
            arguments = {"bytea", "int4", "int4"},
            returns = "bytea")
    static Bytes setByte(Bytes bytes, int index, int value) {
        checkIndex(index, bytes.length());
        byte[] result = bytes.toArray();
        result[index] = (byte) value;
        return Bytes.of(result);
    }

    @ScalarFunction(
            name = "get_bit",
            arguments = {"bytea", "int8"},
            returns = "int4")
    static int getBit(Bytes bytes, long index) {
        checkIndex(index, (long) bytes.length() * Byte.SIZE);
        return (bytes.at((int) (index / Byte.SIZE)) >> (index % Byte.SIZE)) & 1;
    }

    @ScalarFunction(
            name = "set_bit",
            arguments = {"bytea", "int8", "int4"},
            returns = "bytea")
    static Bytes setBit(Bytes bytes, long index, int value) {
        int change = getBit(bytes, index) ^ value;
        if (value != 0 && value != 1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "new bit must be 0 or 1");
        }
        int at = (int) (index / Byte.SIZE);
        return setByte(bytes, at, bytes.at(at) ^ (change << (index % Byte.SIZE)));
    }

    @ScalarFunction(name = "bit_count", arguments = "bytea", returns = "int8")
    static long bitCount(Bytes bytes) {
        long count = 0;
        for (int i = 0; i < bytes.length(); i++) {
            count += Integer.bitCount(Byte.toUnsignedInt(bytes.at(i)));
        }
        return count;
    }

    @ScalarFunction(name = "md5", arguments = "text", returns = "text")
    @ScalarFunction(name = "md5", arguments = "bytea", returns = "text")
    static String md5(Bytes bytes) {
        return HexFormat.of().formatHex(digest("MD5", bytes).array());
    }

    @ScalarFunction(name = "sha224", arguments = "bytea", returns = "bytea")
    static Bytes sha224(Bytes bytes) {
        return digest("SHA-224", bytes);
    }

    @ScalarFunction(name = "sha256", arguments = "bytea", returns = "bytea")
    static Bytes sha256(Bytes bytes) {
        return digest("SHA-256", bytes);
    }

    @ScalarFunction(name = "sha384", arguments = "bytea", returns = "bytea")
    static Bytes sha384(Bytes bytes) {
        return digest("SHA-384", bytes);
    }

    @ScalarFunction(name = "sha512", arguments = "bytea", returns = "bytea")
    static Bytes sha512(Bytes bytes) {
        return digest("SHA-512", bytes);
    }

    static Bytes digest(String algorithm, Bytes bytes) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update(bytes.array(), bytes.offset(), bytes.length());
            return Bytes.of(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "this Java runtime does not provide " + algorithm, e);
        }
    }

    private static void checkIndex(long index, long length) {
        if (index < 0 || index >= length) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "index " + index + " out of valid range, 0.." + (length - 1));
        }
    }
}
