package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// ORDER BY, and the rules that tie DISTINCT to it.
final class Ordering {
    /// @param entry its place in the target list
    /// @param direction holds the value as it is before grouping
    private record Key(int entry, LogicalPlan.SortKey direction, int position) {}

    private final TargetList targets;
    private final List<Key> keys = new ArrayList<>();
    private final Set<Integer> distinctOn = new LinkedHashSet<>();
    private final int written;

    Ordering(TargetList targets, List<SortKey> orderBy) {
        this.targets = targets;
        orderBy.forEach(key -> add(targets.find(key.expression(), Clause.ORDER_BY), key));
        this.written = keys.size();
    }

    /// The result of a set operation can be sorted only by its columns.
    void requireOutputColumns() {
        forbidHiddenKeys(() -> new SqlException(FEATURE_NOT_SUPPORTED, "invalid UNION/INTERSECT/EXCEPT ORDER BY clause")
                .detail("Only result column names can be used, not expressions or functions.")
                .hint("Add the expression/function to every SELECT, or move the UNION into a FROM clause."));
    }

    void distinctRows() {
        forbidHiddenKeys(() -> new SqlException(
                INVALID_COLUMN_REFERENCE, "for SELECT DISTINCT, ORDER BY expressions must appear in select list"));
        for (int entry = 0; entry < targets.visible(); entry++) {
            SortKeys.requireEquality(targets.value(entry).type(), targets.position(entry));
        }
    }

    /// The expressions must be the first sort keys, in any order. Those that ORDER BY lacks are added to it.
    void distinctOn(List<ValueExpression> expressions) {
        List<Integer> entries = expressions.stream()
                .map(expression -> targets.find(expression, Clause.DISTINCT_ON))
                .toList();
        distinctOn.addAll(entries);
        List<Integer> leading =
                keys.stream().map(Key::entry).takeWhile(distinctOn::contains).toList();
        for (int i = 0; i < entries.size(); i++) {
            if (!leading.contains(entries.get(i)) && leading.size() < written) {
                throw new SqlException(
                                INVALID_COLUMN_REFERENCE,
                                "SELECT DISTINCT ON expressions must match initial ORDER BY expressions")
                        .at(ExpressionAnalyzer.start(expressions.get(i)));
            }
            add(entries.get(i), new SortKey(expressions.get(i), false, null, null));
        }
    }

    /// Call once the target list has been projected.
    LogicalPlan sort(LogicalPlan input) {
        if (keys.isEmpty()) {
            return input;
        }
        LogicalPlan sorted = new LogicalPlan.Sort(
                input,
                keys.stream()
                        .map(key -> new LogicalPlan.SortKey(
                                targets.variable(key.entry), key.direction.descending(), key.direction.nullsFirst()))
                        .toList());
        return distinctOn.isEmpty()
                ? sorted
                : new LogicalPlan.DistinctOn(
                        sorted, distinctOn.stream().map(targets::variable).toList());
    }

    /// What rows must agree in to tie for FETCH FIRST.
    List<Variable> ties() {
        return keys.stream()
                .limit(written)
                .map(key -> targets.variable(key.entry))
                .toList();
    }

    private void add(int entry, SortKey key) {
        LogicalPlan.SortKey direction = SortKeys.of(key, targets.value(entry));
        if (keys.stream().noneMatch(earlier -> earlier.entry == entry)) {
            keys.add(new Key(entry, direction, ExpressionAnalyzer.start(key.expression())));
        }
    }

    private void forbidHiddenKeys(Supplier<SqlException> error) {
        for (Key key : keys) {
            if (key.entry >= targets.visible()) {
                throw error.get().at(key.position);
            }
        }
    }
}
