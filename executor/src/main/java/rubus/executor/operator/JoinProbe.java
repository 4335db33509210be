package rubus.executor.operator;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.Scope;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.Operation.JoinType;
import rubus.storage.error.Cancellation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Joins batches of outer rows to one [JoinTable].
final class JoinProbe {
    private static final int FIRST_PAIR_CAPACITY = 16;

    private final JoinType type;
    private final @Nullable Evaluator filter;
    /// The columns that the filter reads, for pairs of rows that match by key.
    private final PairPicker candidates;

    private final PairPicker results;
    private final Selection all = new Selection();
    private final Selection passed = new Selection();
    private final BitSet outerMatched = new BitSet();
    private final BitSet innerMatched = new BitSet();
    private int[] outerRows = new int[FIRST_PAIR_CAPACITY];
    private int[] innerRows = new int[FIRST_PAIR_CAPACITY];

    private @Nullable Batch outer;
    /// For each outer row, the next inner row to pair it with.
    private int[] matches = new int[0];

    private int outerRow;
    private int unmatchedInnerFrom;

    JoinProbe(Operation.HashJoin join, Layout outer, Layout inner, Set<Variable> needed, Scope scope) {
        Expression condition = Expressions.conjunction(join.filter());
        type = join.type();
        candidates = new PairPicker(outer, inner, Expressions.variables(condition));
        results = new PairPicker(outer, type.givesPairs() ? inner : Layout.EMPTY, needed);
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
        innerMatched.clear();
        unmatchedInnerFrom = 0;
    }

    void start(Batch outerBatch, JoinTable table, KeyTable.Probe probe, Batch keys) {
        outer = outerBatch;
        outerRow = 0;
        outerMatched.clear();
        all.selectFirst(outerBatch.size());
        matches = table.firstMatches(probe, keys, all);
    }

    /// The next results for the current outer batch, or null once it is done.
    @Nullable
    Batch next(JoinTable table, Cancellation cancellation) {
        Batch batch = outer;
        if (batch == null) {
            return null;
        }
        while (outerRow < batch.size()) {
            cancellation.check();
            int count = keepPassing(batch, table, nextPairs(batch, table));
            for (int i = 0; i < count && type != JoinType.INNER; i++) {
                outerMatched.set(outerRows[i]);
                innerMatched.set(innerRows[i]);
            }
            if (count > 0 && type.givesPairs()) {
                return results.pick(batch, outerRows, table.rows(), innerRows, count);
            }
        }
        outer = null;
        if (type != JoinType.SEMI && !type.keepsUnmatchedOuter()) {
            return null;
        }
        passed.clear(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (outerMatched.get(row) == (type == JoinType.SEMI)) {
                passed.add(row);
            }
        }
        return passed.isEmpty() ? null : results.pick(batch, passed.rows(), null, innerRows, passed.size());
    }

    /// Once every outer row has gone by: the next inner rows that an outer join still owes, or null.
    @Nullable
    Batch nextUnmatchedInner(JoinTable table) {
        if (!type.keepsUnmatchedInner()) {
            return null;
        }
        passed.clear(Batch.MAX_ROWS);
        for (; unmatchedInnerFrom < table.rows().size() && passed.size() < Batch.MAX_ROWS; unmatchedInnerFrom++) {
            if (!innerMatched.get(unmatchedInnerFrom)) {
                passed.add(unmatchedInnerFrom);
            }
        }
        return passed.isEmpty() ? null : results.pick(null, outerRows, table.rows(), passed.rows(), passed.size());
    }

    private int nextPairs(Batch batch, JoinTable table) {
        boolean firstDecides = !type.givesPairs();
        int count = 0;
        while (outerRow < batch.size() && count < Batch.MAX_ROWS) {
            int match = matches[outerRow];
            if (match == JoinTable.END || (firstDecides && outerMatched.get(outerRow))) {
                outerRow++;
                continue;
            }
            if (count == outerRows.length) {
                outerRows = Arrays.copyOf(outerRows, 2 * count);
                innerRows = Arrays.copyOf(innerRows, 2 * count);
            }
            outerRows[count] = outerRow;
            innerRows[count++] = match;
            matches[outerRow] = firstDecides && filter == null ? JoinTable.END : table.nextMatch(match);
        }
        return count;
    }

    private int keepPassing(Batch batch, JoinTable table, int count) {
        if (filter == null || count == 0) {
            return count;
        }
        all.selectFirst(count);
        filter.select(candidates.pick(batch, outerRows, table.rows(), innerRows, count), all, passed);
        for (int i = 0; i < passed.size(); i++) {
            outerRows[i] = outerRows[passed.row(i)];
            innerRows[i] = innerRows[passed.row(i)];
        }
        return passed.size();
    }
}
