package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.plan.Operation;
import rubus.storage.sort.BatchStore;
import rubus.storage.sort.Parallel;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Selection;

/// Groups rows in a hash table and aggregates each group.
///
/// Once memory runs out, the groups in the table are still completed, and the rows of all others are set aside in
/// partitions. Each partition is then aggregated in the same way.
final class AggregateOperator implements Operator {
    private record Pending(BatchStore rows, int depth) {}

    private final Layout inputLayout;
    private final StatementState state;
    private final Projection keyValues;
    private final List<DataType> keyTypes;
    private final KeyTable.Probe probe;
    private final List<AggregateFeed> aggregates;
    private final int runTakers;
    private final GroupRuns runs = new GroupRuns();
    private final MemoryShare memory;
    private final Batch output;
    private final Selection all = new Selection();
    private final Selection known = new Selection();
    private final ArrayDeque<Pending> pending = new ArrayDeque<>();

    /// Null if there are no keys, and so exactly one group.
    private @Nullable KeyTable groups;

    private Batch groupKeys = new Batch();
    private @Nullable Partitions overflow;
    private int depth;
    private boolean finished;
    private int given;
    /// The groups that have been [given up][#yieldTo], and are not to be given out.
    private final BitSet yielded = new BitSet();
    private final RowPicker picker;

    AggregateOperator(Operation.Aggregate aggregate, Layout input, Scope scope, StatementState state) {
        List<Expression> keys = aggregate.keys().stream().map(Assignment::value).toList();
        this.inputLayout = input;
        this.state = state;
        this.keyValues = new Projection(input.compiler(scope), keys);
        this.keyTypes = Layout.typesOf(keys);
        this.probe = new KeyTable.Probe(keyTypes);
        this.aggregates = aggregate.calls().stream()
                .map(call -> new AggregateFeed(call, !keys.isEmpty(), input, scope, state))
                .toList();
        this.runTakers =
                (int) aggregates.stream().filter(AggregateFeed::takesRuns).count();
        this.memory = new MemoryShare(state);
        this.output = outputOf(aggregate).newBatch();
        this.picker = new RowPicker(outputOf(aggregate), outputOf(aggregate));
    }

    static Layout outputOf(Operation.Aggregate aggregate) {
        return new Layout(aggregate.keys().stream().map(Assignment::variable).toList())
                .plus(aggregate.calls().stream()
                        .map(LogicalPlan.AggregateCall::output)
                        .toList());
    }

    @Override
    public void open() {
        finished = false;
        startRound(0);
    }

    @Override
    public void push(Batch input) {
        all.selectFirst(input.size());
        if (groups == null) {
            long held = 0;
            for (AggregateFeed aggregate : aggregates) {
                aggregate.add(input, all, null, 1);
                held += aggregate.retainedBytes();
            }
            // One group cannot spill, but what it takes is not there for others.
            memory.growTo(held);
            return;
        }
        Batch keys = keyValues.apply(input);
        int[] numbers;
        Selection rows = all;
        if (overflow == null) {
            numbers = groups.add(probe, keys, all);
            keepNewKeys(keys, numbers, groups.size());
        } else {
            numbers = groups.find(probe, keys, all);
            overflow.addUnknown(input, numbers, probe, keys, known);
            rows = known;
        }
        long bytes = groups.retainedBytes() + groupKeys.retainedBytes();
        Selection[] byGroup = rows == all && GroupRuns.pays(input.size(), groups.size(), runTakers)
                ? runs.of(numbers, input.size(), groups.size())
                : null;
        for (AggregateFeed aggregate : aggregates) {
            if (byGroup != null && aggregate.takesRuns()) {
                aggregate.addRuns(input, all, byGroup, groups.size());
            } else {
                aggregate.add(input, rows, numbers, groups.size());
            }
            bytes += aggregate.retainedBytes();
        }
        if (!memory.growTo(bytes) && overflow == null) {
            overflow = new Partitions(inputLayout, depth, state.workspace());
        }
    }

    /// Takes over the groups of other instances of the same aggregation. None of them, nor this, has been finished.
    void absorb(List<AggregateOperator> others) {
        // Rows that one instance set aside may belong to a group that another has, so all are offered again.
        List<BatchStore> setAside = new ArrayList<>(takeOverflow());
        try {
            for (AggregateOperator other : others) {
                setAside.addAll(other.takeOverflow());
                merge(other);
                other.forgetGroups();
            }
            setAside.forEach(this::pushAll);
        } finally {
            setAside.forEach(BatchStore::close);
        }
    }

    /// Whether the groups are all in memory and can be [given up][#yieldTo] one by one, and are too many to copy.
    boolean canYield() {
        return groupCount() > Batch.MAX_ROWS
                && overflow == null
                && aggregates.stream().allMatch(AggregateFeed::holdsOnlyStates);
    }

    /// Merges into another instance those groups that it has too, and keeps the rest. Neither table grows, so several
    /// threads can search.
    void yieldTo(AggregateOperator holder, int threads) {
        int[] numbers = new int[groupCount()];
        AtomicInteger next = new AtomicInteger();
        Parallel.run(threads, _ -> findKeys(requireNonNull(holder.groups), next, numbers), () -> {});
        for (int group = 0; group < numbers.length; group++) {
            if (numbers[group] != KeyTable.ABSENT && yielded.get(group)) {
                numbers[group] = KeyTable.ABSENT;
            } else if (numbers[group] != KeyTable.ABSENT) {
                yielded.set(group);
            }
        }
        holder.mergeStates(this, numbers);
    }

    private void findKeys(KeyTable table, AtomicInteger next, int[] numbers) {
        KeyTable.Probe ownProbe = new KeyTable.Probe(keyTypes);
        Batch keys = newKeys();
        Selection rows = new Selection();
        for (int first; (first = next.getAndAdd(Batch.MAX_ROWS)) < numbers.length; ) {
            int count = Math.min(Batch.MAX_ROWS, numbers.length - first);
            keys.gather(groupKeys, range(rows, first, count), count);
            rows.selectFirst(count);
            System.arraycopy(table.find(ownProbe, keys, rows), 0, numbers, first, count);
        }
    }

    @Override
    public void finish() {
        finished = true;
        aggregates.forEach(aggregate -> aggregate.complete(groupCount()));
        takeOverflow().forEach(part -> pending.push(new Pending(part, depth + 1)));
    }

    @Override
    public @Nullable Batch poll() {
        if (!finished) {
            return null;
        }
        given = yielded.nextClearBit(given);
        while (given == groupCount()) {
            if (pending.isEmpty()) {
                return null;
            }
            aggregatePartition(pending.pop());
        }
        int count = Math.min(Batch.MAX_ROWS, groupCount() - given);
        output.clear();
        output.reserve(count);
        int[] rows = range(known, given, count);
        for (int key = 0; key < keyTypes.size(); key++) {
            output.column(key).gather(groupKeys.column(key), rows, count);
        }
        for (int i = 0; i < aggregates.size(); i++) {
            aggregates.get(i).results(given, count, output.column(keyTypes.size() + i));
        }
        output.setSize(count);
        known.clear(count);
        for (int row = 0; !yielded.isEmpty() && row < count; row++) {
            if (!yielded.get(given + row)) {
                known.add(row);
            }
        }
        given += count;
        return yielded.isEmpty() ? output : picker.pick(output, known);
    }

    @Override
    public void close() {
        takeOverflow().forEach(BatchStore::close);
        while (!pending.isEmpty()) {
            pending.pop().rows.close();
        }
        forgetGroups();
    }

    private static int[] range(Selection scratch, int first, int count) {
        scratch.selectRange(first, count);
        return scratch.rows();
    }

    private int groupCount() {
        return groups == null ? 1 : groups.size();
    }

    private void startRound(int roundDepth) {
        depth = roundDepth;
        given = 0;
        if (!keyTypes.isEmpty()) {
            groups = KeyTable.of(keyTypes);
            groupKeys = newKeys();
        }
        aggregates.forEach(AggregateFeed::open);
    }

    private void forgetGroups() {
        groups = null;
        groupKeys = new Batch();
        yielded.clear();
        probe.forget();
        aggregates.forEach(AggregateFeed::close);
        memory.release();
    }

    private List<BatchStore> takeOverflow() {
        List<BatchStore> parts = overflow == null ? List.of() : overflow.parts();
        overflow = null;
        return parts;
    }

    private void merge(AggregateOperator other) {
        int[] numbers = new int[other.groupCount()];
        Batch keys = newKeys();
        for (int first = 0; groups != null && first < numbers.length; first += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, numbers.length - first);
            keys.gather(other.groupKeys, range(known, first, count), count);
            all.selectFirst(count);
            int[] found = groups.add(probe, keys, all);
            keepNewKeys(keys, found, groups.size());
            System.arraycopy(found, 0, numbers, first, count);
        }
        mergeStates(other, numbers);
    }

    private void mergeStates(AggregateOperator other, int[] numbers) {
        for (int i = 0; i < aggregates.size(); i++) {
            aggregates.get(i).merge(other.aggregates.get(i), numbers, other.groupCount(), groupCount());
        }
    }

    private void aggregatePartition(Pending partition) {
        try (BatchStore rows = partition.rows) {
            forgetGroups();
            startRound(partition.depth);
            pushAll(rows);
        }
        finish();
    }

    private void pushAll(BatchStore store) {
        try (BatchSource rows = store.read()) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                state.context().cancellation().check();
                push(batch);
            }
        }
    }

    private Batch newKeys() {
        return Batch.of(keyTypes.stream().map(DataType::representation).toList());
    }

    private void keepNewKeys(Batch keys, int[] numbers, int total) {
        int before = groupKeys.size();
        if (total > before) {
            KeyTable.selectFirsts(numbers, all, before, total - before, known);
            groupKeys.append(keys, known.rows(), total - before);
        }
    }
}
