package rubus.storage.vector;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import rubus.storage.error.SqlException;

/// A reusable buffer that grows as bytes are appended. Integers go in network order.
public final class BytesBuilder {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, BIG_ENDIAN);

    private byte[] array;
    private int length;

    public BytesBuilder() {
        array = new byte[64];
    }

    /// Takes over an array, all of which is its content.
    public BytesBuilder(byte[] content) {
        array = content;
        length = content.length;
    }

    public int length() {
        return length;
    }

    /// The buffer itself, which the next append may replace.
    public byte[] array() {
        return array;
    }

    /// A view of the content, valid until the builder next changes.
    public Bytes view() {
        return new Bytes(array, 0, length);
    }

    public void clear() {
        length = 0;
    }

    public void truncate(int newLength) {
        length = newLength;
    }

    /// Appends `count` bytes for the caller to fill in, and returns their offset in [#array].
    public int extend(int count) {
        int start = length;
        if (count > array.length - start) {
            grow((long) start + count);
        }
        length = start + count;
        return start;
    }

    public void appendByte(int value) {
        int at = extend(1);
        array[at] = (byte) value;
    }

    public void appendShort(int value) {
        int at = extend(Short.BYTES);
        SHORT.set(array, at, (short) value);
    }

    public void appendInt(int value) {
        setInt(extend(Integer.BYTES), value);
    }

    public void appendLong(long value) {
        int at = extend(Long.BYTES);
        LONG.set(array, at, value);
    }

    public void append(byte[] source, int offset, int count) {
        int at = extend(count);
        System.arraycopy(source, offset, array, at, count);
    }

    public void append(Bytes bytes) {
        append(bytes.array(), bytes.offset(), bytes.length());
    }

    /// Appends the text as UTF-8.
    public void append(String text) {
        append(Bytes.of(text));
    }

    public void setInt(int offset, int value) {
        INT.set(array, offset, value);
    }

    @Override
    public String toString() {
        return view().toString();
    }

    private void grow(long needed) {
        if (needed > Bytes.MAX_LENGTH) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "out of memory")
                    .detail("Cannot build a value of more than " + Bytes.MAX_LENGTH + " bytes.");
        }
        array = Arrays.copyOf(array, Math.clamp(2L * array.length, (int) needed, Bytes.MAX_LENGTH));
    }
}
