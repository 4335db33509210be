package rubus.executor.operator;

import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.Scope;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.error.Cancellation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Joins batches of outer rows to one [JoinTable].
final class JoinProbe {
    private static final int[] NO_ROWS = {};

    private final Operation.JoinType type;
    private final @Nullable Evaluator filter;
    /// The columns that the filter reads, for pairs of rows that match by key.
    private final PairPicker candidates;

    private final @Nullable JoinRanges ranges;
    private final PairPicker results;
    private final Selection all = new Selection();
    private final Selection passed = new Selection();
    private boolean[] outerMatched = new boolean[0];
    private int[] outerRows = new int[0];
    private int[] innerRows = new int[0];

    private @Nullable Batch outer;
    /// For each outer row, the next inner row to pair it with.
    private int[] matches = new int[0];

    /// For each outer row, the inner row at which its part of a chain has ended.
    private int[] stops = NO_ROWS;

    private int[] chains = NO_ROWS;
    private int outerRow;
    private boolean hasLeft;
    /// The next inner row to consider giving out alone.
    private int innerRow;

    JoinProbe(Operation.HashJoin join, Layout outer, Layout inner, Set<Variable> needed, Scope scope) {
        Expression condition = Expressions.conjunction(join.filter());
        type = join.type();
        ranges = JoinRanges.of(join, outer, inner, scope);
        candidates = new PairPicker(outer, inner, Expressions.variables(condition));
        results = new PairPicker(
                type.showsOuter() ? outer : Layout.EMPTY, type.showsInner() ? inner : Layout.EMPTY, needed);
        filter = join.filter().isEmpty()
                ? null
                : candidates.layout().compiler(scope).compile(condition);
    }

    Layout layout() {
        return results.layout();
    }

    /// Forgets the last table's rows.
    void reset() {
        outer = null;
        hasLeft = false;
        chains = NO_ROWS;
        candidates.forget();
        results.forget();
    }

    void start(Batch outerBatch, JoinTable table, KeyTable.Probe probe, Batch keys) {
        outer = outerBatch;
        outerRow = 0;
        // Chains may give any number of pairs, and a point query should not pay for a whole batch of them.
        int capacity = table.isChained() ? Math.clamp(16L * outerBatch.size(), 1, Batch.MAX_ROWS) : 0;
        if (outerRows.length < Math.max(capacity, outerBatch.size())) {
            outerRows = new int[Math.max(capacity, outerBatch.size())];
            innerRows = new int[outerRows.length];
            stops = new int[outerRows.length];
            outerMatched = new boolean[outerRows.length];
        }
        Arrays.fill(outerMatched, 0, outerBatch.size(), false);
        all.selectFirst(outerBatch.size());
        matches = table.firstMatches(probe, keys, all);
        RangeIndex index = ranges == null ? null : table.indexBy(ranges);
        if (ranges != null && index != null && ranges.find(index, outerBatch, matches, stops)) {
            chains = index.chain();
        } else if (table.isChained()) {
            chains = table.chains();
            Arrays.fill(stops, 0, outerBatch.size(), JoinTable.END);
        }
    }

    /// The next results for the current outer batch, or null once it is done.
    @Nullable
    Batch next(JoinTable table, Cancellation cancellation) {
        Batch batch = outer;
        if (batch == null) {
            return null;
        }
        if (!type.showsOuter() && filter == null && table.isChained()) {
            markChains(batch, table);
        }
        while (outerRow < batch.size()) {
            cancellation.check();
            boolean firstDecides = !table.isChained() || (!type.showsInner() && filter == null);
            int count = keepPassing(batch, table, firstDecides ? firstPairs(batch) : nextPairs(batch));
            mark(table, count);
            if (count > 0 && type.givesPairs()) {
                boolean eachOnce = firstDecides && count == batch.size();
                return results.pick(batch, eachOnce ? null : outerRows, table.rows(), innerRows, count);
            }
        }
        outer = null;
        if (type != Operation.JoinType.SEMI && !type.keepsUnmatchedOuter()) {
            return null;
        }
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            outerRows[count] = row;
            count += outerMatched[row] == (type == Operation.JoinType.SEMI) ? 1 : 0;
        }
        return count == 0 ? null : results.pick(batch, outerRows, null, innerRows, count);
    }

    /// Once every outer row has gone by: the next inner rows that the join gives out alone, or null. Of several threads
    /// that share the table, the last to come here gives them.
    @Nullable
    Batch nextInnerRows(JoinTable table) {
        if (type != Operation.JoinType.RIGHT_SEMI && !type.keepsUnmatchedInner()) {
            return null;
        }
        if (!hasLeft) {
            hasLeft = true;
            innerRow = table.leave() ? 0 : table.rows().size();
        }
        boolean[] matched = table.matched();
        int[] rows = passed.listFor(Batch.MAX_ROWS);
        int count = 0;
        for (; innerRow < matched.length && count < Batch.MAX_ROWS; innerRow++) {
            rows[count] = innerRow;
            count += matched[innerRow] == (type == Operation.JoinType.RIGHT_SEMI) ? 1 : 0;
        }
        return count == 0 ? null : results.pick(null, null, table.rows(), rows, count);
    }

    private int firstPairs(Batch batch) {
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            outerRows[count] = row;
            innerRows[count] = matches[row];
            count += ~matches[row] >>> (Integer.SIZE - 1);
        }
        outerRow = batch.size();
        return count;
    }

    private int nextPairs(Batch batch) {
        int count = 0;
        for (; outerRow < batch.size(); outerRow++) {
            int match = matches[outerRow];
            int stop = stops[outerRow];
            if (match == stop || (!type.showsInner() && outerMatched[outerRow])) {
                continue;
            }
            for (; match != stop && count < outerRows.length; match = chains[match]) {
                outerRows[count] = outerRow;
                innerRows[count++] = match;
            }
            if (match != stop) {
                matches[outerRow] = match;
                break;
            }
        }
        return count;
    }

    /// Marks the inner rows that match by key, with no need for pairs. Whoever marked a chain's head will mark the
    /// rest.
    private void markChains(Batch batch, JoinTable table) {
        boolean[] matched = table.matched();
        for (; outerRow < batch.size(); outerRow++) {
            int head = matches[outerRow];
            if (head != JoinTable.END && !matched[head]) {
                for (int row = head; row != JoinTable.END; row = chains[row]) {
                    matched[row] = true;
                }
            }
        }
    }

    private void mark(JoinTable table, int count) {
        if (type == Operation.JoinType.SEMI || type.keepsUnmatchedOuter()) {
            for (int i = 0; i < count; i++) {
                outerMatched[outerRows[i]] = true;
            }
        }
        if (type == Operation.JoinType.RIGHT_SEMI || type.keepsUnmatchedInner()) {
            boolean[] matched = table.matched();
            for (int i = 0; i < count; i++) {
                // Writing only what changes keeps other threads' copies of the cache line valid.
                if (!matched[innerRows[i]]) {
                    matched[innerRows[i]] = true;
                }
            }
        }
    }

    private int keepPassing(Batch batch, JoinTable table, int count) {
        if (filter == null || count == 0) {
            return count;
        }
        all.selectFirst(count);
        filter.select(candidates.pick(batch, outerRows, table.rows(), innerRows, count), all, passed);
        int[] kept = passed.rows();
        for (int i = 0; i < passed.size(); i++) {
            outerRows[i] = outerRows[kept[i]];
            innerRows[i] = innerRows[kept[i]];
        }
        return passed.size();
    }
}
