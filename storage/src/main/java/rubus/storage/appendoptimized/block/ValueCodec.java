package rubus.storage.appendoptimized.block;

import org.jspecify.annotations.Nullable;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.ToastStore;
import rubus.storage.toast.ToastPointer;
import rubus.storage.toast.ToastedValues;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// Moves one column's values between vectors and stored bytes. It asks the type its questions once, not for each value.
final class ValueCodec {
    /// In place of a value's position.
    static final int NULL = -1;

    /// No compressed value stands for more than this many times its own size.
    private static final int HIGHEST_COMPRESSION_RATIO = 256;

    final StoredColumn column;
    final StoredForm form;
    final int length;
    final int alignment;
    final boolean varies;
    final boolean isScalar;
    private final boolean packsBytes;

    ValueCodec(StoredColumn column) {
        this.column = column;
        form = column.type().storedForm();
        length = column.type().length();
        alignment = column.type().alignment();
        varies = column.varies();
        isScalar = form.representation() == Representation.LONG;
        packsBytes = form == StoredForm.VARIABLE && column.strategy() != StorageStrategy.PLAIN;
    }

    boolean isNull(Vector values, int row) {
        return column.dropped() || values.isNull(row);
    }

    /// Appends a value that is not NULL, with its padding as counted from `base`.
    void write(Vector values, int row, BytesBuilder out, int base) {
        if (isScalar) {
            StoredValues.pad(out, base, alignment);
            int at = out.extend(length);
            StoredValues.setScalar(form, length, ((LongVector) values).get(row), out.array(), at);
        } else if (packsBytes
                && values instanceof BytesVector bytes
                && bytes.length(row) <= LengthHeader.LONGEST_SHORT_PAYLOAD) {
            int size = LengthHeader.SHORT_BYTES + bytes.length(row);
            int at = out.extend(size);
            LengthHeader.setShort(out.array(), at, size);
            System.arraycopy(bytes.array(row), bytes.offset(row), out.array(), at + 1, size - 1);
        } else {
            column.write(values, row, out, base);
        }
    }

    /// Where the value begins whose padding begins at `at`, which is before the end of `bytes`.
    int start(byte[] bytes, int base, int at) {
        return StoredValues.start(length, alignment, bytes, base, at);
    }

    /// Where the value at `start` ends, which must be no later than `limit`.
    int end(byte[] bytes, int start, int limit) {
        int size = length;
        if (varies) {
            Damage.unless(start < limit, "A value lies outside its block.");
            int header = LengthHeader.payload(bytes, start) - start;
            size = header <= limit - start ? LengthHeader.size(bytes, start) : 0;
            Damage.unless(size >= header, "The length of a value is impossible.");
        }
        Damage.unless(size <= limit - start, "A value lies outside its block.");
        return start + size;
    }

    /// Sets rows of `out`, from `outRow` on, to what is `wanted` of the values at `positions`, whose ends have been
    /// checked. Returns how many it set, which is fewer than `count` if values from TOAST take too much memory.
    int read(
            ScanColumn wanted,
            byte[] bytes,
            int[] positions,
            int count,
            @Nullable ToastStore toast,
            Vector out,
            int outRow) {
        if (isScalar && wanted instanceof ScanColumn.Value) {
            readScalars(bytes, positions, count, (LongVector) out, outRow);
            return count;
        }
        long expanded = 0;
        for (int i = 0; i < count; i++) {
            int at = positions[i];
            if (at == NULL) {
                out.setNull(outRow + i);
            } else if (i > 0 && at == positions[i - 1]) {
                // The rows of a run share one copy, so a batch takes no more memory than its block.
                out.refer(outRow + i, out, outRow + i - 1);
            } else if (varies && !LengthHeader.isPlain(bytes, at)) {
                expanded += readToasted(wanted, bytes, at, toast, out, outRow + i);
                if (expanded >= Batch.TARGET_BYTES) {
                    return i + 1;
                }
            } else if (wanted instanceof ScanColumn.Value) {
                int from = varies ? LengthHeader.payload(bytes, at) : at;
                readPayload(bytes, from, StoredValues.end(length, bytes, at), out, outRow + i);
            } else {
                ToastedValues.describe(wanted, length, bytes, at, out, outRow + i);
            }
        }
        return count;
    }

    private void readScalars(byte[] bytes, int[] positions, int count, LongVector out, int outRow) {
        long[] slots = out.slots();
        for (int i = 0; i < count; i++) {
            if (positions[i] == NULL) {
                out.setNull(outRow + i);
            } else {
                slots[outRow + i] = StoredValues.getScalar(form, length, bytes, positions[i]);
            }
        }
    }

    private void readPayload(byte[] bytes, int from, int to, Vector out, int row) {
        if (form == StoredForm.VARIABLE) {
            ((BytesVector) out).set(row, bytes, from, to - from);
            return;
        }
        Damage.unless(
                form != StoredForm.NUMERIC || StoredValues.isNumeric(bytes, from, to), "A numeric value is malformed.");
        StoredValues.readPayload(column.type(), bytes, from, to, out, row);
    }

    /// Returns the length of the payload, if it was wanted.
    private int readToasted(ScanColumn wanted, byte[] bytes, int at, @Nullable ToastStore toast, Vector out, int row) {
        boolean isExternal = LengthHeader.isExternal(bytes, at);
        Damage.unless(
                toast != null && (isExternal ? isPointer(bytes, at) : isCompressed(bytes, at)),
                "The header of a value is malformed.");
        if (!(wanted instanceof ScanColumn.Value)) {
            ToastedValues.describe(wanted, length, bytes, at, out, row);
            return 0;
        }
        Bytes payload;
        try {
            payload = ToastedValues.payload(bytes, at, toast);
        } catch (SqlException error) {
            throw isExternal ? error : new Damage("A value cannot be decompressed.");
        }
        if (payload == null) {
            throw ToastPointer.at(bytes, at).lost();
        }
        readPayload(payload.array(), payload.offset(), payload.end(), out, row);
        return payload.length();
    }

    private static boolean isPointer(byte[] bytes, int at) {
        ToastPointer pointer = ToastPointer.at(bytes, at);
        return pointer.storedLength() <= pointer.rawLength();
    }

    private static boolean isCompressed(byte[] bytes, int at) {
        long size = LengthHeader.size(bytes, at);
        return size > 2 * LengthHeader.LONG_BYTES
                && ValueCompression.rawLength(bytes, at) <= size * HIGHEST_COMPRESSION_RATIO;
    }
}
