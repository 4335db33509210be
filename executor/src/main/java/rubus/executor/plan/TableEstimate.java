package rubus.executor.plan;

import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RowSource;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.logical.TableReference;
import rubus.storage.file.Fork;
import rubus.storage.page.Page;
import rubus.storage.relation.Shard;

/// What the planner assumes about a table: its size now, by its files and its last statistics, and where it is read.
final class TableEstimate {
    private static final double GENERATED_ROWS = 200;
    private static final int ROW_OVERHEAD_BYTES = 28;
    private static final int VARIABLE_VALUE_BYTES = 32;

    private final TableDescriptor table;
    private final RowSource source;
    private final int segments;
    private final boolean gathered;
    private final double rows;
    private final double allVisibleShare;

    TableEstimate(TableReference reference, FunctionContext context) {
        table = reference.table();
        source = table.rowSource(context.segment());
        boolean spansSegments = context.segment() == FunctionContext.COORDINATOR;
        List<Shard> shards =
                source == RowSource.GENERATED ? List.of() : table.storage().shardsToRead(context.segment());
        segments = reference.everySegment() && spansSegments
                ? context.engine().segmentCount()
                : Math.max(1, shards.size());
        gathered = spansSegments
                && context.engine().segmentCount() > 1
                && (segments > 1 || shards.stream().anyMatch(shard -> shard.segment() >= 0));
        double pages = shards.stream()
                        .mapToDouble(shard -> (double) shard.table().size(Fork.MAIN))
                        .sum()
                / Page.SIZE;
        RelationFigures figures = table.statistics().figures();
        double rowsPerPage = figures.rows() > 0 && figures.pages() > 0
                ? figures.rows() / figures.pages()
                : (double) Page.SIZE / guessedRowBytes();
        rows = Math.max(1, pages * rowsPerPage + (source == RowSource.STORED ? 0 : GENERATED_ROWS));
        allVisibleShare = pages > 0 ? Math.min(1, figures.allVisiblePages() / pages) : 0;
    }

    double rows() {
        return rows;
    }

    int segments() {
        return segments;
    }

    /// Whether the rows come from the segments of a server that has several.
    boolean isGathered() {
        return gathered;
    }

    double allVisibleShare() {
        return allVisibleShare;
    }

    boolean isWhollyStored() {
        return source == RowSource.STORED;
    }

    /// The indexes that queries may read.
    List<IndexDescriptor> indexes() {
        return source == RowSource.GENERATED ? List.of() : table.usableIndexes();
    }

    ColumnEstimate column(int position) {
        boolean unique = indexes().stream()
                .anyMatch(index ->
                        index.unique() && index.isPlain() && index.columns().equals(List.of(position)));
        return new ColumnEstimate(table.statistics().column(position), unique, rows);
    }

    private int guessedRowBytes() {
        return ROW_OVERHEAD_BYTES
                + table.liveColumns().stream()
                        .mapToInt(column -> column.type().type().length())
                        .map(length -> length < 0 ? VARIABLE_VALUE_BYTES : length)
                        .sum();
    }
}
