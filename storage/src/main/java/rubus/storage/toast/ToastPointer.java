package rubus.storage.toast;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import org.jspecify.annotations.Nullable;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.table.ToastStore;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.LengthHeader;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// What a tuple holds in place of a value that is in the TOAST table.
///
/// | offset | size | field                                                                         |
/// |--------|------|-------------------------------------------------------------------------------|
/// | 0      | 2    | the [LengthHeader] of an external value                                       |
/// | 2      | 4    | the length of the raw payload, plus 4                                         |
/// | 6      | 4    | the length stored in bits 0 to 29, and the compression method in 30 and 31    |
/// | 10     | 4    | the value's id                                                                |
/// | 14     | 4    | the TOAST table's OID                                                         |
///
/// What is stored is the value, compressed or not, without its length header.
public record ToastPointer(int rawLength, int storedWord, int valueId, int toastTable) {
    private static final int RAW_SIZE = LengthHeader.EXTERNAL_BYTES;
    private static final int STORED_WORD = 6;
    private static final int VALUE_ID = 10;
    private static final int TOAST_TABLE = 14;

    public static ToastPointer at(byte[] bytes, int at) {
        return new ToastPointer(
                LittleEndian.getInt(bytes, at + RAW_SIZE) - LengthHeader.LONG_BYTES,
                LittleEndian.getInt(bytes, at + STORED_WORD),
                LittleEndian.getInt(bytes, at + VALUE_ID),
                LittleEndian.getInt(bytes, at + TOAST_TABLE));
    }

    /// Moves the value at `at`, which is in line, into `store`.
    static ToastPointer save(Transaction transaction, ToastStore store, byte[] bytes, int at) {
        int payload = LengthHeader.payload(bytes, at);
        int length = at + LengthHeader.size(bytes, at) - payload;
        int valueId = store.save(transaction, new Bytes(bytes, payload, length));
        if (!LengthHeader.isCompressed(bytes, at)) {
            return new ToastPointer(length, length, valueId, store.oid());
        }
        int storedWord = ValueCompression.of(bytes, at).word(length);
        return new ToastPointer(ValueCompression.rawLength(bytes, at), storedWord, valueId, store.oid());
    }

    public int storedLength() {
        return storedWord & ValueCompression.LENGTH_MASK;
    }

    /// The method that the value is compressed with, if any.
    @Nullable
    ValueCompression compression() {
        return storedLength() < rawLength ? ValueCompression.inWord(storedWord) : null;
    }

    /// The value as a tuple would hold it in line, still compressed if it is; or null if the store has lost it.
    public byte @Nullable [] fetch(@Nullable ToastStore store) {
        byte[] value = new byte[LengthHeader.LONG_BYTES + storedLength()];
        if (store == null || !store.read(valueId, value, LengthHeader.LONG_BYTES)) {
            return null;
        }
        if (compression() == null) {
            LengthHeader.setLong(value, 0, value.length);
        } else {
            LengthHeader.setCompressed(value, 0, value.length);
        }
        return value;
    }

    /// The error for a value that should be there and is not.
    public SqlException lost() {
        return new SqlException(
                DATA_CORRUPTED,
                "missing chunk number 0 for toast value " + Integer.toUnsignedString(valueId) + " in TOAST table "
                        + Integer.toUnsignedString(toastTable));
    }

    byte[] toBytes() {
        byte[] bytes = new byte[LengthHeader.EXTERNAL_SIZE];
        LengthHeader.setExternal(bytes, 0);
        LittleEndian.setInt(bytes, RAW_SIZE, rawLength + LengthHeader.LONG_BYTES);
        LittleEndian.setInt(bytes, STORED_WORD, storedWord);
        LittleEndian.setInt(bytes, VALUE_ID, valueId);
        LittleEndian.setInt(bytes, TOAST_TABLE, toastTable);
        return bytes;
    }
}
