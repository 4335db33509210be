package rubus.pax.format;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import rubus.pax.encoding.RawStream;
import rubus.storage.compression.ValueCompression;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// One column of one group, with its streams decoded. It is immutable, and any row can be read at once. Rows count
/// from 0 in the group.
public final class ColumnData {
    private final ValueType type;
    private final int width;
    private final StorageFormat format;
    private final byte[] offsets;
    private final byte[] data;
    private final FileSource toastFile;
    private final BitSet toasted = new BitSet(0);

    /// The PRESENT stream; empty if there is no NULL.
    private final long[] present;

    /// How many values come before each word of [#present].
    private final int[] ranks;

    ColumnData(
            ValueType type,
            StorageFormat format,
            byte[] presentStream,
            byte[] toastStream,
            byte[] offsets,
            byte[] data,
            FileSource toastFile) {
        this.type = type;
        this.width = StorageFormat.width(type);
        this.format = format;
        this.offsets = offsets;
        this.data = data;
        this.toastFile = toastFile;
        this.present = Arrays.copyOf(
                BitSet.valueOf(presentStream).toLongArray(), Math.ceilDiv(presentStream.length, Long.BYTES));
        this.ranks = new int[present.length];
        for (int word = 1; word < present.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(present[word - 1]);
        }
        for (int at = 0; at < toastStream.length; at += Integer.BYTES) {
            toasted.set(LittleEndian.getInt(toastStream, at));
        }
    }

    /// Sets rows of `out` from `outRow` on, which may then refer to this object's bytes.
    public void read(int from, int count, Vector out, int outRow) {
        if (present.length == 0 && width != RawStream.BY_OFFSETS) {
            readWords(from, count, ((LongVector) out).slots(), outRow);
            return;
        }
        int entry = entryOf(from);
        for (int i = 0; i < count; i++) {
            if (!isNull(from + i)) {
                readValue(from + i, entry++, out, outRow + i);
            } else {
                out.setNull(outRow + i);
                entry += format == StorageFormat.PORC_VEC ? 1 : 0;
            }
        }
    }

    public boolean isNull(int row) {
        return present.length > 0 && (present[row >>> 6] & (1L << row)) == 0;
    }

    /// What `pg_column_size` says of a value.
    public int storedSize(int row) {
        if (type.length() != ValueType.VARIABLE_LENGTH) {
            return type.length();
        }
        int entry = entryOf(row);
        if (toasted.get(row)) {
            return Toast.fetch(data, offset(entry), toastFile).length();
        }
        return LengthHeader.LONG_BYTES + payloadEnd(entry) - payloadStart(entry);
    }

    /// The method that a value is compressed with by itself, if any.
    public @Nullable ValueCompression compression(int row) {
        if (!toasted.get(row)) {
            return null;
        }
        Bytes stored = Toast.fetch(data, offset(entryOf(row)), toastFile);
        return LengthHeader.isCompressed(stored.array(), stored.offset())
                ? ValueCompression.of(stored.array(), stored.offset())
                : null;
    }

    private void readWords(int from, int count, long[] slots, int first) {
        StoredForm form = type.storedForm();
        if (width == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                slots[first + i] = LittleEndian.getLong(data, (from + i) * Long.BYTES);
            }
        } else if (width == Integer.BYTES && form == StoredForm.SIGNED) {
            for (int i = 0; i < count; i++) {
                slots[first + i] = LittleEndian.getInt(data, (from + i) * Integer.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                slots[first + i] = StoredValues.getScalar(form, width, data, (from + i) * width);
            }
        }
    }

    private void readValue(int row, int entry, Vector out, int outRow) {
        if (width != RawStream.BY_OFFSETS) {
            ((LongVector) out).set(outRow, StoredValues.getScalar(type.storedForm(), width, data, entry * width));
        } else if (type.storedForm() != StoredForm.VARIABLE) {
            StoredValues.readPayload(type, data, payloadStart(entry), payloadEnd(entry), out, outRow);
        } else if (toasted.get(row)) {
            ((BytesVector) out).refer(outRow, Toast.payload(Toast.fetch(data, offset(entry), toastFile)));
        } else {
            int start = payloadStart(entry);
            ((BytesVector) out).refer(outRow, new Bytes(data, start, payloadEnd(entry) - start));
        }
    }

    private int entryOf(int row) {
        if (present.length == 0 || format == StorageFormat.PORC_VEC) {
            return row;
        }
        return ranks[row >>> 6] + Long.bitCount(present[row >>> 6] & ((1L << row) - 1));
    }

    private int payloadStart(int entry) {
        boolean hasHeader = format == StorageFormat.PORC && type.length() == ValueType.VARIABLE_LENGTH;
        return offset(entry) + (hasHeader ? LengthHeader.LONG_BYTES : 0);
    }

    private int payloadEnd(int entry) {
        return format == StorageFormat.PORC ? StoredValues.end(type, data, offset(entry)) : offset(entry + 1);
    }

    private int offset(int entry) {
        return LittleEndian.getInt(offsets, entry * Integer.BYTES);
    }
}
