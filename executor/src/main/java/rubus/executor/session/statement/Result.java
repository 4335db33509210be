package rubus.executor.session.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Rows;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// What a statement answers. Its work may be done only as its batches are asked for, so it is read to the end even if
/// it has no columns.
public interface Result extends BatchSource {
    /// Null if the statement does not return rows.
    @Nullable
    List<OutputColumn> columns();

    /// The command tag, once the end has been reached.
    String tag(long rowsRead);

    /// Whether reading on may touch the table with this OID.
    default boolean reads(int table) {
        return false;
    }

    /// Reads to the end, and returns the number in the tag: the rows that were returned or changed, or 0.
    default long drain() {
        long rows = 0;
        for (Batch batch = next(); batch != null; batch = next()) {
            rows += batch.size();
        }
        String tag = tag(rows);
        int number = tag.lastIndexOf(' ') + 1;
        return number > 0 && Character.isDigit(tag.charAt(number))
                ? Long.parseLong(tag, number, tag.length(), 10)
                : rows;
    }

    /// Whether running it again under the same snapshot is harmless.
    default boolean canRestart() {
        return false;
    }

    /// The OIDs of the tables whose rows' addresses follow the columns in each batch.
    default List<Integer> addressedTables() {
        return List.of();
    }

    /// Starts a query again from its first row, under the same snapshot.
    default void restart() {
        throw new IllegalStateException("only a query can be restarted");
    }

    /// The result of a command that has done its work and returns no rows.
    static Result done(String tag) {
        return new Finished(tag, null, () -> null);
    }

    /// The result of a command that has done its work. The rows are as [Rows] takes them.
    static Result rows(String tag, List<OutputColumn> columns, List<?> rows) {
        var types = columns.stream().map(column -> column.type().type()).toList();
        return new Finished(tag, columns, new Rows(types, rows.iterator()));
    }

    /// The result of a command whose tag does not count rows.
    record Finished(String tag, @Nullable List<OutputColumn> columns, BatchSource rows) implements Result {
        @Override
        public @Nullable Batch next() {
            return rows.next();
        }

        @Override
        public String tag(long rowsRead) {
            return tag;
        }
    }
}
