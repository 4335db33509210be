package rubus.catalog.schema;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.table.StorageStrategy;

/// A column of a table.
///
/// @param index its place in the row, from 0; dropped columns keep theirs
/// @param compression null if the column has not been given a method
/// @param statisticsTarget −1 if the column has not been given one
/// @param missingValue the value in rows that were written before the column was added; null stands for NULL
/// @param encoding the options that the access method keeps for the column
/// @param options those that override what ANALYZE finds
public record ColumnDescriptor(
        int index,
        String name,
        SqlType type,
        boolean notNull,
        @Nullable ColumnDefault defaultValue,
        boolean dropped,
        StorageStrategy storage,
        @Nullable ValueCompression compression,
        int statisticsTarget,
        @Nullable AnyValue missingValue,
        Map<String, String> encoding,
        Map<String, String> options) {
    /// A column that may be NULL and has no default.
    public static ColumnDescriptor of(int index, String name, SqlType type) {
        StorageStrategy storage = StorageStrategy.of(type.type().storage());
        return new ColumnDescriptor(index, name, type, false, null, false, storage, null, -1, null, Map.of(), Map.of());
    }

    /// The column's `attnum`, which counts from 1.
    public int number() {
        return index + 1;
    }

    public ColumnDescriptor withName(String newName) {
        return changed(draft -> draft.name = newName);
    }

    /// The column under another type, with that type's way of storing values.
    public ColumnDescriptor withType(SqlType newType) {
        return changed(draft -> {
            draft.type = newType;
            draft.storage = StorageStrategy.of(newType.type().storage());
            draft.compression = null;
        });
    }

    public ColumnDescriptor withNotNull(boolean required) {
        return changed(draft -> draft.notNull = required);
    }

    public ColumnDescriptor withDefault(@Nullable ColumnDefault value) {
        return changed(draft -> draft.defaultValue = value);
    }

    public ColumnDescriptor withStorage(StorageStrategy strategy) {
        return changed(draft -> draft.storage = strategy);
    }

    public ColumnDescriptor withCompression(@Nullable ValueCompression method) {
        return changed(draft -> draft.compression = method);
    }

    public ColumnDescriptor withStatisticsTarget(int target) {
        return changed(draft -> draft.statisticsTarget = target);
    }

    public ColumnDescriptor withMissingValue(@Nullable AnyValue value) {
        return changed(draft -> draft.missingValue = value);
    }

    public ColumnDescriptor withEncoding(Map<String, String> settings) {
        return changed(draft -> draft.encoding = settings);
    }

    public ColumnDescriptor withOptions(Map<String, String> settings) {
        return changed(draft -> draft.options = settings);
    }

    public boolean isGenerated() {
        return defaultValue instanceof ColumnDefault.Generated;
    }

    /// What is left of the column once it is dropped: enough to step over its values in old rows.
    public ColumnDescriptor asDropped() {
        String placeholder = "........pg.dropped." + number() + "........";
        return new ColumnDescriptor(
                index, placeholder, type, false, null, true, storage, compression, 0, null, encoding, Map.of());
    }

    private ColumnDescriptor changed(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return draft.finish();
    }

    /// A copy that can be changed.
    private final class Draft {
        String name = name();
        SqlType type = type();
        boolean notNull = notNull();

        @Nullable
        ColumnDefault defaultValue = defaultValue();

        StorageStrategy storage = storage();

        @Nullable
        ValueCompression compression = compression();

        int statisticsTarget = statisticsTarget();

        @Nullable
        AnyValue missingValue = missingValue();

        Map<String, String> encoding = encoding();
        Map<String, String> options = options();

        ColumnDescriptor finish() {
            return new ColumnDescriptor(
                    index,
                    name,
                    type,
                    notNull,
                    defaultValue,
                    dropped,
                    storage,
                    compression,
                    statisticsTarget,
                    missingValue,
                    encoding,
                    options);
        }
    }

    public static SqlException repeated(String column) {
        return new SqlException(SqlState.DUPLICATE_COLUMN, "column \"" + column + "\" specified more than once");
    }
}
