package rubus.executor.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RowSource;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.logical.TableReference;
import rubus.storage.file.Fork;
import rubus.storage.lock.LockMode;
import rubus.storage.page.Page;
import rubus.storage.relation.Shard;
import rubus.storage.table.TableActivity;

/// What the planner assumes about a table: its size now, by its files and its last statistics, and where it is read.
final class TableEstimate {
    private static final double GENERATED_ROWS = 200;
    /// Sampling a table takes about as long as scanning this many rows.
    private static final double FEWEST_ROWS_WORTH_SAMPLING = 50_000;

    private static final int ROW_OVERHEAD_BYTES = 28;
    private static final int VARIABLE_VALUE_BYTES = 32;

    private final TableDescriptor table;
    private final RowSource source;
    private final int segments;
    private final boolean gathered;
    private final double rows;
    private final double allVisibleShare;
    private final @Nullable RowSample sample;
    private final Map<Integer, Double> sampledDistinct = new HashMap<>();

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
        // Until a table has been measured, the count of its live rows is the better guess, unless that missed most.
        double counted = figures.rows() > 0
                ? 0
                : shards.stream()
                        .mapToDouble(shard ->
                                (double) shard.table().spec().activity().get(TableActivity.Counter.LIVE))
                        .sum();
        double guessed = pages * rowsPerPage;
        double inPartitions = PartitionTree.children(table, LockMode.ACCESS_SHARE, context.catalog()).stream()
                .mapToDouble(partition -> new TableEstimate(TableReference.of(partition), context).rows)
                .sum();
        rows = Math.max(
                1,
                inPartitions
                        + (counted > guessed / 10 ? counted : guessed)
                        + (source == RowSource.STORED ? 0 : GENERATED_ROWS));
        sample = source == RowSource.STORED && !table.isPartitioned() && !shards.isEmpty()
                ? new RowSample(reference, shards, context)
                : null;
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

    /// Whether the table is large, and either has no statistics or no index to spare a query reading it all.
    boolean repaysSampling() {
        return rows >= FEWEST_ROWS_WORTH_SAMPLING
                && (indexes().isEmpty()
                        || table.liveColumns().stream()
                                .allMatch(column -> table.statistics().column(column.index()) == null));
    }

    @Nullable
    RowSample sample() {
        return sample;
    }

    /// The number of distinct values in a column, or 0 if unknown.
    double sampledDistinct(int position) {
        return sample == null || !table.columns().get(position).type().type().hasEquality()
                ? 0
                : sampledDistinct.computeIfAbsent(position, _ -> sample.distinct(position, rows));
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
