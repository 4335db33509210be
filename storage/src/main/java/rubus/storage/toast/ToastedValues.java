package rubus.storage.toast;

import org.jspecify.annotations.Nullable;
import rubus.storage.compression.ValueCompression;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.ToastStore;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Reads stored values that a [Toaster] may have compressed or moved out of line.
public final class ToastedValues {
    private ToastedValues() {}

    /// The payload of the value at `at`, fetched and decompressed as need be; or null if the store has lost it.
    public static @Nullable Bytes payload(byte[] bytes, int at, @Nullable ToastStore store) {
        if (LengthHeader.isExternal(bytes, at)) {
            byte[] fetched = ToastPointer.at(bytes, at).fetch(store);
            return fetched == null ? null : payload(fetched, 0, null);
        }
        return LengthHeader.isCompressed(bytes, at)
                ? Bytes.of(ValueCompression.decompress(bytes, at))
                : Bytes.of(bytes).slice(LengthHeader.payload(bytes, at), at + LengthHeader.size(bytes, at));
    }

    /// Sets a row to the [ScanColumn.StoredSize] or the [ScanColumn.Compression] of the value at `at`.
    ///
    /// @param length that of the value's type
    public static void describe(ScanColumn fact, int length, byte[] bytes, int at, Vector out, int row) {
        boolean varies = length == ValueType.VARIABLE_LENGTH;
        ToastPointer pointer = varies && LengthHeader.isExternal(bytes, at) ? ToastPointer.at(bytes, at) : null;
        if (fact instanceof ScanColumn.StoredSize) {
            int size = pointer != null ? pointer.storedLength() : StoredValues.end(length, bytes, at) - at;
            ((LongVector) out).set(row, size);
            return;
        }
        ValueCompression method = pointer != null ? pointer.compression() : null;
        if (varies && LengthHeader.isCompressed(bytes, at)) {
            method = ValueCompression.of(bytes, at);
        }
        if (method == null) {
            out.setNull(row);
        } else {
            ((BytesVector) out).setString(row, method.sqlName());
        }
    }
}
