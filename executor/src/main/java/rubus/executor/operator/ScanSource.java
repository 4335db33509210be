package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.RowSource;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.expression.FilterTranslator;
import rubus.executor.expression.Slot;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.error.Cancellation;
import rubus.storage.filter.ScanCounters;
import rubus.storage.relation.Shard;
import rubus.storage.table.TableScanner;
import rubus.storage.vector.Batch;

/// Reads a table's share on each segment in turn, and filters the rows.
final class ScanSource implements Source {
    /// A source of rows with the [TableColumns#stored] columns, and the segment that they count as being on.
    private record Part(int segment, Source rows) {}

    private final TableColumns columns;
    private final List<Part> parts = new ArrayList<>();
    private final @Nullable FilterOperator filter;
    private final Layout layout;
    private final NodeProfile profile;
    private final Cancellation cancellation;
    private int current;
    private boolean isOpen;

    ScanSource(Operation.Scan scan, Set<Variable> needed, PipelineBuilder builder, NodeProfile profile) {
        TableDescriptor table = scan.reference().table();
        FunctionContext context = builder.state().context();
        Slot pinned = builder.pinned().get(scan.reference());
        // Only an index on wholly stored rows makes the scan's own conditions hold without a test.
        boolean searched = pinned == null && table.rowSource(context.segment()) == RowSource.STORED;
        List<Expression> tests = new ArrayList<>(searched ? List.of() : scan.accessConditions());
        tests.addAll(scan.filter());

        this.columns = new TableColumns(scan.reference(), PipelineBuilder.withVariablesOf(tests, needed));
        this.layout = tests.isEmpty() ? columns.layout() : columns.layout().keeping(needed);
        this.filter = tests.isEmpty()
                ? null
                : new FilterOperator(Expressions.conjunction(tests), columns.layout(), layout, builder.scope());
        this.profile = profile;
        this.cancellation = context.cancellation();

        boolean everySegment = scan.reference().everySegment() && context.segment() == FunctionContext.COORDINATOR;
        int[] viewpoints = everySegment
                ? IntStream.range(0, context.engine().segmentCount()).toArray()
                : new int[] {context.segment()};
        for (int viewpoint : viewpoints) {
            addParts(scan, viewpoint, pinned, builder);
        }
    }

    Layout layout() {
        return layout;
    }

    @Override
    public void open() {
        current = 0;
    }

    @Override
    public @Nullable Batch next() {
        while (current < parts.size()) {
            Part part = parts.get(current);
            if (!isOpen) {
                isOpen = true;
                part.rows.open();
            }
            Batch stored = part.rows.next();
            if (stored == null) {
                close();
                current++;
                continue;
            }
            Batch rows = columns.complete(stored, part.segment);
            Batch kept = filter == null ? rows : filter.apply(rows);
            profile.recordScanned(part.segment, stored.size(), kept.size());
            if (kept.size() > 0) {
                return kept;
            }
            cancellation.check();
        }
        return null;
    }

    @Override
    public void close() {
        if (isOpen) {
            isOpen = false;
            Part part = parts.get(current);
            part.rows.close();
            if (part.rows instanceof IndexAccess index) {
                profile.recordTableFetches(part.segment, index.takeTableFetches());
            }
        }
    }

    private void addParts(Operation.Scan scan, int viewpoint, @Nullable Slot pinned, PipelineBuilder builder) {
        TableDescriptor table = columns.table();
        RowSource source = table.rowSource(viewpoint);
        if (source != RowSource.GENERATED) {
            for (Shard shard : table.storage().shardsToRead(viewpoint)) {
                int segment = shard.segment() < 0 ? viewpoint : shard.segment();
                Source rows = pinned != null
                        ? new AddressAccess(shard, columns.stored(), pinned, null)
                        : access(scan, shard, segment, builder);
                parts.add(new Part(segment, rows));
            }
        }
        if (source != RowSource.STORED) {
            parts.add(new Part(viewpoint, new GeneratedAccess(columns, viewpoint, builder.state())));
        }
    }

    private Source access(Operation.Scan scan, Shard shard, int segment, PipelineBuilder builder) {
        return switch (scan) {
            case Operation.SequentialScan _ -> {
                TableScanner scanner = shard.table().scanner(columns.stored());
                FilterTranslator condition =
                        new FilterTranslator(Expressions.conjunction(scan.filter()), scan.reference(), builder.scope());
                ScanCounters counters = profile.countersOf(segment);
                Runnable offerFilter = () -> scanner.restrict(condition, counters);
                yield builder.team() == null
                        ? new SequentialAccess(shard.table(), scanner, offerFilter, builder.state())
                        : new MorselAccess(builder.team().morselsOf(shard.table()), scanner, offerFilter);
            }
            case Operation.IndexScan index ->
                new IndexAccess(index, shard, columns.stored(), builder.scope(), builder.state());
            case Operation.TidScan tid ->
                new AddressAccess(
                        shard,
                        columns.stored(),
                        Layout.EMPTY.compiler(builder.scope()).compile(tid.tid()),
                        builder.state());
        };
    }
}
