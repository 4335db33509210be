package rubus.executor.operator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.RowSource;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.SingleRow;
import rubus.executor.expression.Slot;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.error.Cancellation;
import rubus.storage.filter.Screening;
import rubus.storage.relation.Shard;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// Reads a table's share on each segment in turn, and filters the rows.
final class ScanSource implements SharedScan {
    /// A source of rows with the [TableColumns#stored] columns, and the segment that they count as being on.
    ///
    /// @param way the place of its way of access among those of an optional search; else 0
    private record Part(int segment, Source rows, int way) {}

    static final long NOT_STARTED = Long.MIN_VALUE;

    private final TableColumns columns;
    private final List<Part> parts = new ArrayList<>();
    private final ScanTests tests;
    /// Narrows the stored columns to those that are wanted after the tests.
    private final RowPicker screened;

    private final Selection all = new Selection();
    private final BitSet wantedPositions = new BitSet();
    private final @Nullable FilterOperator filter;
    private final Layout layout;
    private final NodeProfile profile;
    private final Cancellation cancellation;
    private final Evaluator[] waivers;
    private final SingleRow singleRow = new SingleRow();
    private int chosenWay;
    private int current;
    private boolean isOpen;

    ScanSource(
            Operation.Scan scan,
            Set<Variable> needed,
            List<EarlyFilters.Posting> early,
            PipelineBuilder builder,
            NodeProfile profile) {
        TableDescriptor table = scan.reference().table();
        FunctionContext context = builder.state().context();
        Slot pinned = builder.pinned().get(scan.reference());
        // Only an index on wholly stored rows makes the scan's own conditions hold without a test.
        boolean searched = pinned == null && table.rowSource(context.segment()) == RowSource.STORED;
        List<Expression> conditions = new ArrayList<>(searched ? List.of() : scan.accessConditions());
        conditions.addAll(scan.filter());
        Set<Variable> read = PipelineBuilder.withVariablesOf(conditions, needed);
        early.forEach(posting -> read.add(posting.column()));
        List<Operation.Scan> ways = new ArrayList<>();
        List<Evaluator> waived = new ArrayList<>();
        if (searched && scan instanceof Operation.OptionalSearch optional) {
            for (Operation.OptionalSearch.Option option : optional.options()) {
                ways.add(option.search());
                waived.add(Layout.EMPTY.compiler(builder.scope()).compile(option.waiver()));
            }
        }
        ways.add(scan instanceof Operation.OptionalSearch optional ? optional.fallback() : scan);
        this.waivers = waived.toArray(Evaluator[]::new);
        if (ways.getLast() instanceof Operation.IndexUnion) {
            read.add(scan.reference().ctid());
        }
        this.columns = new TableColumns(scan.reference(), read);

        Layout stored = columns.layout();
        this.tests = new ScanTests(conditions, scan.reference(), stored, builder.scope());
        for (EarlyFilters.Posting posting : early) {
            tests.add(posting.filter(), posting.column(), stored);
        }
        Layout wanted = stored.keeping(PipelineBuilder.withVariablesOf(tests.remaining(), needed));
        for (int position = 0; position < columns.stored().size(); position++) {
            wantedPositions.set(
                    position, wanted.variables().contains(stored.variables().get(position)));
        }
        this.screened = new RowPicker(stored, wanted);
        this.layout = wanted.keeping(needed);
        this.filter = tests.remaining().isEmpty()
                ? null
                : new FilterOperator(Expressions.conjunction(tests.remaining()), wanted, layout, builder.scope());
        this.profile = profile;
        this.cancellation = context.cancellation();

        boolean everySegment = scan.reference().everySegment() && context.segment() == FunctionContext.COORDINATOR;
        int[] viewpoints = everySegment
                ? IntStream.range(0, context.engine().segmentCount()).toArray()
                : new int[] {context.segment()};
        for (int viewpoint : viewpoints) {
            for (int way = 0; way < ways.size(); way++) {
                addParts(ways.get(way), way, viewpoint, pinned, builder);
            }
        }
    }

    Layout layout() {
        return layout;
    }

    @Override
    public long position() {
        return current == parts.size()
                ? Long.MAX_VALUE
                : ((long) current << Integer.SIZE) + ((MorselAccess) parts.get(current).rows).morsel();
    }

    @Override
    public void open() {
        current = 0;
        chosenWay = 0;
        while (chosenWay < waivers.length && isTrue(waivers[chosenWay])) {
            chosenWay++;
        }
    }

    @Override
    public @Nullable Batch next() {
        while (current < parts.size()) {
            Part part = parts.get(current);
            if (part.way != chosenWay) {
                current++;
                continue;
            }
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
            all.selectFirst(rows.size());
            boolean tested =
                    tests.tests().isEmpty() || (part.rows instanceof MorselAccess access && access.hasScreened());
            Batch passed = screened.pick(rows, tested ? all : tests.apply(rows, part.segment, profile));
            Batch kept = filter == null || passed.size() == 0 ? passed : filter.apply(passed);
            profile.recordScanned(part.segment, passed.size(), kept.size());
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

    private boolean isTrue(Evaluator condition) {
        LongVector truth = (LongVector) singleRow.evaluate(condition);
        return !truth.isNull(0) && truth.getBoolean(0);
    }

    private void addParts(Operation.Scan scan, int way, int viewpoint, @Nullable Slot pinned, PipelineBuilder builder) {
        TableDescriptor table = columns.table();
        RowSource source = table.rowSource(viewpoint);
        if (source != RowSource.GENERATED) {
            for (Shard shard : table.storage().shardsToRead(viewpoint)) {
                int segment = shard.segment() < 0 ? viewpoint : shard.segment();
                Source rows = pinned != null
                        ? new AddressAccess(shard, columns.stored(), pinned, null)
                        : access(scan, shard, segment, builder);
                parts.add(new Part(segment, rows, way));
            }
        }
        if (source != RowSource.STORED) {
            parts.add(new Part(viewpoint, new GeneratedAccess(columns, viewpoint, builder.state()), way));
        }
    }

    private Source access(Operation.Scan scan, Shard shard, int segment, PipelineBuilder builder) {
        return switch (scan) {
            case Operation.SequentialScan _ ->
                new MorselAccess(
                        shard.table(),
                        builder.team() == null ? null : builder.team().morselsOf(shard.table()),
                        columns.stored(),
                        new Screening(tests.tests(), wantedPositions, profile.countersOf(segment)),
                        builder.state());
            case Operation.IndexScan index ->
                new IndexAccess(index, shard, columns.stored(), builder.scope(), builder.state());
            case Operation.IndexUnion union ->
                new IndexUnionAccess(union, shard, columns, builder.scope(), builder.state());
            case Operation.OptionalSearch optional -> access(optional.fallback(), shard, segment, builder);
            case Operation.TidScan tid ->
                new AddressAccess(
                        shard,
                        columns.stored(),
                        Layout.EMPTY.compiler(builder.scope()).compile(tid.tid()),
                        builder.state());
        };
    }
}
