package rubus.storage.value;

import java.util.Arrays;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Turns a value into the bytes that stand for it in a row, an array or a column, and back. NULLs have no bytes.
///
/// A stored value is padding, a [LengthHeader] if its type varies in length, and a payload as its [StoredForm] says.
/// Padding is zero bytes, and alignment counts from a `base`: the offset at which the enclosing row or array begins.
public final class StoredValues {
    private StoredValues() {}

    /// Rounds `length` up to a multiple of `alignment`, a power of two.
    public static int align(int length, int alignment) {
        return (length + alignment - 1) & -alignment;
    }

    /// Appends zero bytes until the length past `base` is a multiple of `alignment`.
    public static void pad(BytesBuilder out, int base, int alignment) {
        for (int missing = (base - out.length()) & (alignment - 1); missing > 0; missing--) {
            out.appendByte(0);
        }
    }

    /// Appends a value as rows hold it, with a one-byte header and no padding if it is short enough.
    public static void writePacked(ValueType type, Vector values, int row, BytesBuilder out, int base) {
        if (type.length() != ValueType.VARIABLE_LENGTH) {
            writeAligned(type, values, row, out, base);
            return;
        }
        int start = out.extend(LengthHeader.SHORT_BYTES);
        writePayload(type, values, row, out);
        int length = out.length() - start - LengthHeader.SHORT_BYTES;
        if (length <= LengthHeader.LONGEST_SHORT_PAYLOAD) {
            LengthHeader.setShort(out.array(), start, LengthHeader.SHORT_BYTES + length);
        } else {
            out.truncate(start);
            writeAligned(type, values, row, out, base);
        }
    }

    /// Appends a value as arrays hold it: always aligned, and with a four-byte header if its length varies.
    public static void writeAligned(ValueType type, Vector values, int row, BytesBuilder out, int base) {
        pad(out, base, type.alignment());
        if (type.length() != ValueType.VARIABLE_LENGTH) {
            writePayload(type, values, row, out);
            return;
        }
        int start = out.extend(LengthHeader.LONG_BYTES);
        writePayload(type, values, row, out);
        LengthHeader.setLong(out.array(), start, out.length() - start);
    }

    /// Appends a value with neither padding nor header.
    public static void writePayload(ValueType type, Vector values, int row, BytesBuilder out) {
        switch (type.storedForm()) {
            case SIGNED, UNSIGNED, FLOAT, TID -> {
                int at = out.extend(type.length());
                setScalar(type.storedForm(), type.length(), ((LongVector) values).get(row), out.array(), at);
            }
            case PADDED -> {
                Bytes text = ((BytesVector) values).get(row);
                int length = Math.min(text.length(), type.length());
                int at = out.extend(type.length());
                System.arraycopy(text.array(), text.offset(), out.array(), at, length);
                Arrays.fill(out.array(), at + length, out.length(), (byte) 0);
            }
            case FIXED, VARIABLE -> out.append(((BytesVector) values).get(row));
            case NUMERIC -> StoredNumerics.write((DecimalVector) values, row, out);
        }
    }

    /// Skips the padding at `at`, and returns where the value's header or fixed bytes begin.
    public static int start(ValueType type, byte[] bytes, int base, int at) {
        return start(type.length(), type.alignment(), bytes, base, at);
    }

    public static int start(int length, int alignment, byte[] bytes, int base, int at) {
        // No header starts with a zero byte unless it is aligned already, so any other byte cannot be padding.
        if (length == ValueType.VARIABLE_LENGTH && bytes[at] != 0) {
            return at;
        }
        return base + align(at - base, alignment);
    }

    /// Where the value that begins at `start` ends.
    public static int end(ValueType type, byte[] bytes, int start) {
        return end(type.length(), bytes, start);
    }

    public static int end(int length, byte[] bytes, int start) {
        return start + (length == ValueType.VARIABLE_LENGTH ? LengthHeader.size(bytes, start) : length);
    }

    /// Sets a row to the packed or aligned value at `at`, padding included, and returns where the value ends. The
    /// value must be [plain][LengthHeader#isPlain]. The vector gets a copy.
    public static int read(ValueType type, byte[] bytes, int base, int at, Vector out, int row) {
        int start = start(type, bytes, base, at);
        int end = end(type, bytes, start);
        int payload = type.length() == ValueType.VARIABLE_LENGTH ? LengthHeader.payload(bytes, start) : start;
        readPayload(type, bytes, payload, end, out, row);
        return end;
    }

    /// Sets a row to a copy of the value whose payload runs from `from` up to `to`.
    public static void readPayload(ValueType type, byte[] bytes, int from, int to, Vector out, int row) {
        switch (type.storedForm()) {
            case SIGNED, UNSIGNED, FLOAT, TID ->
                ((LongVector) out).set(row, getScalar(type.storedForm(), to - from, bytes, from));
            case PADDED -> {
                int end = from;
                while (end < to && bytes[end] != 0) {
                    end++;
                }
                ((BytesVector) out).set(row, bytes, from, end - from);
            }
            case FIXED, VARIABLE -> ((BytesVector) out).set(row, bytes, from, to - from);
            case NUMERIC -> StoredNumerics.read(bytes, from, to, (DecimalVector) out, row);
        }
    }

    /// Whether the bytes from `from` up to `to` can be the payload of a `numeric`.
    public static boolean isNumeric(byte[] bytes, int from, int to) {
        return StoredNumerics.isWellFormed(bytes, from, to);
    }

    /// The long that a vector holds for the `length` bytes at `at`.
    public static long getScalar(StoredForm form, int length, byte[] bytes, int at) {
        return switch (length) {
            case Long.BYTES -> LittleEndian.getLong(bytes, at);
            case Integer.BYTES -> {
                int bits = LittleEndian.getInt(bytes, at);
                if (form == StoredForm.FLOAT) {
                    yield Double.doubleToRawLongBits(Float.intBitsToFloat(bits));
                }
                yield form == StoredForm.SIGNED ? bits : Integer.toUnsignedLong(bits);
            }
            case Short.BYTES -> LittleEndian.getShort(bytes, at);
            case Byte.BYTES -> form == StoredForm.SIGNED ? bytes[at] : Byte.toUnsignedLong(bytes[at]);
            default -> getTid(bytes, at);
        };
    }

    public static long getTid(byte[] bytes, int at) {
        int block = Integer.rotateLeft(LittleEndian.getInt(bytes, at), Short.SIZE);
        return Tid.of(block, LittleEndian.getUnsignedShort(bytes, at + Integer.BYTES));
    }

    public static void setTid(byte[] bytes, int at, long tid) {
        LittleEndian.setInt(bytes, at, Integer.rotateLeft(Tid.block(tid), Short.SIZE));
        LittleEndian.setShort(bytes, at + Integer.BYTES, Tid.item(tid));
    }

    /// Stores the long that a vector holds in the `length` bytes at `at`.
    public static void setScalar(StoredForm form, int length, long value, byte[] bytes, int at) {
        switch (length) {
            case Long.BYTES -> LittleEndian.setLong(bytes, at, value);
            case Integer.BYTES -> {
                boolean isFloat = form == StoredForm.FLOAT;
                int bits = isFloat ? Float.floatToRawIntBits((float) Double.longBitsToDouble(value)) : (int) value;
                LittleEndian.setInt(bytes, at, bits);
            }
            case Short.BYTES -> LittleEndian.setShort(bytes, at, (int) value);
            case Byte.BYTES -> bytes[at] = (byte) value;
            default -> setTid(bytes, at, value);
        }
    }
}
