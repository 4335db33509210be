package rubus.storage.table;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.compression.ValueCompression;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// A column as storage sees it.
///
/// @param type for a dropped column, any type with the length and alignment that it had
/// @param dropped new rows hold NULL here, whatever the batch says, and old values are never read
/// @param compression null for whatever method the writing session has as its default
/// @param longestPayload the most bytes that a value's payload can take, or [#UNBOUNDED]; unused if the length is fixed
/// @param missingValue its row 0 is the value in rows written before the column was added; null stands for NULL
/// @param options as [TableAccessMethod#columnOptions] returned them
public record StoredColumn(
        ValueType type,
        boolean dropped,
        StorageStrategy strategy,
        @Nullable ValueCompression compression,
        int longestPayload,
        @Nullable Vector missingValue,
        Map<String, String> options) {
    public static final int UNBOUNDED = -1;

    public StoredColumn(
            ValueType type,
            boolean dropped,
            StorageStrategy strategy,
            @Nullable ValueCompression compression,
            int longestPayload,
            @Nullable Vector missingValue) {
        this(type, dropped, strategy, compression, longestPayload, missingValue, Map.of());
    }

    /// The method with which a transaction compresses a value.
    public ValueCompression compressionFor(Transaction transaction) {
        return compression != null ? compression : defaultCompression(transaction);
    }

    public static ValueCompression defaultCompression(Transaction transaction) {
        return transaction.backend().setting(ValueCompression.DEFAULT_SETTING, ValueCompression.PGLZ);
    }

    /// A column with the usual settings for its type.
    public static StoredColumn of(ValueType type) {
        boolean varies = type.length() == ValueType.VARIABLE_LENGTH;
        StorageStrategy strategy = varies ? StorageStrategy.EXTENDED : StorageStrategy.PLAIN;
        return new StoredColumn(type, false, strategy, ValueCompression.PGLZ, UNBOUNDED, null);
    }

    /// Whether the values differ in length, and so have a length header.
    public boolean varies() {
        return type.length() == ValueType.VARIABLE_LENGTH;
    }

    /// Whether a short value gets a one-byte header and no padding.
    public boolean packs() {
        return strategy != StorageStrategy.PLAIN;
    }

    /// Appends a value that is not NULL to the row or block that begins at `base`.
    public void write(Vector values, int row, BytesBuilder out, int base) {
        if (packs()) {
            StoredValues.writePacked(type, values, row, out, base);
        } else {
            StoredValues.writeAligned(type, values, row, out, base);
        }
    }
}
