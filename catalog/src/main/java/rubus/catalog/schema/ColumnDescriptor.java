package rubus.catalog.schema;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.storage.compression.ValueCompression;
import rubus.storage.table.StorageStrategy;

/// A column of a table.
///
/// @param index its place in the row, from 0; dropped columns keep theirs
/// @param defaultText the default as SQL text, which still has to be cast to the column's type
/// @param compression null if the column has not been given a method
/// @param statisticsTarget −1 if the column has not been given one
/// @param missingValue the value in rows that were written before the column was added; null stands for NULL
/// @param encoding the options that the access method keeps for the column
public record ColumnDescriptor(
        int index,
        String name,
        SqlType type,
        boolean notNull,
        @Nullable String defaultText,
        boolean dropped,
        StorageStrategy storage,
        @Nullable ValueCompression compression,
        int statisticsTarget,
        @Nullable AnyValue missingValue,
        Map<String, String> encoding) {

    /// A column that may be NULL and has no default.
    public static ColumnDescriptor of(int index, String name, SqlType type) {
        StorageStrategy storage = StorageStrategy.of(type.type().storage());
        return new ColumnDescriptor(index, name, type, false, null, false, storage, null, -1, null, Map.of());
    }

    /// The column's `attnum`, which counts from 1.
    public int number() {
        return index + 1;
    }

    public ColumnDescriptor withName(String newName) {
        return new ColumnDescriptor(
                index,
                newName,
                type,
                notNull,
                defaultText,
                dropped,
                storage,
                compression,
                statisticsTarget,
                missingValue,
                encoding);
    }

    public ColumnDescriptor withNotNull(boolean required) {
        return new ColumnDescriptor(
                index,
                name,
                type,
                required,
                defaultText,
                dropped,
                storage,
                compression,
                statisticsTarget,
                missingValue,
                encoding);
    }

    public ColumnDescriptor withDefault(@Nullable String text) {
        return new ColumnDescriptor(
                index,
                name,
                type,
                notNull,
                text,
                dropped,
                storage,
                compression,
                statisticsTarget,
                missingValue,
                encoding);
    }

    public ColumnDescriptor withStorage(StorageStrategy strategy) {
        return new ColumnDescriptor(
                index,
                name,
                type,
                notNull,
                defaultText,
                dropped,
                strategy,
                compression,
                statisticsTarget,
                missingValue,
                encoding);
    }

    public ColumnDescriptor withCompression(@Nullable ValueCompression method) {
        return new ColumnDescriptor(
                index,
                name,
                type,
                notNull,
                defaultText,
                dropped,
                storage,
                method,
                statisticsTarget,
                missingValue,
                encoding);
    }

    public ColumnDescriptor withStatisticsTarget(int target) {
        return new ColumnDescriptor(
                index, name, type, notNull, defaultText, dropped, storage, compression, target, missingValue, encoding);
    }

    public ColumnDescriptor withMissingValue(@Nullable AnyValue value) {
        return new ColumnDescriptor(
                index,
                name,
                type,
                notNull,
                defaultText,
                dropped,
                storage,
                compression,
                statisticsTarget,
                value,
                encoding);
    }

    public ColumnDescriptor withEncoding(Map<String, String> options) {
        return new ColumnDescriptor(
                index,
                name,
                type,
                notNull,
                defaultText,
                dropped,
                storage,
                compression,
                statisticsTarget,
                missingValue,
                options);
    }

    /// What is left of the column once it is dropped: enough to step over its values in old rows.
    public ColumnDescriptor asDropped() {
        String placeholder = "........pg.dropped." + number() + "........";
        return new ColumnDescriptor(
                index, placeholder, type, false, null, true, storage, compression, 0, null, encoding);
    }
}
