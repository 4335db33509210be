package rubus.executor.analysis;

import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;
import static rubus.storage.error.SqlState.TOO_MANY_COLUMNS;
import static rubus.storage.error.SqlState.WINDOWING_ERROR;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.GroupingItem;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// A GROUP BY clause, spelled out as grouping sets. A plain one is a single set.
final class GroupBy {
    private static final int MAX_SETS = 4096;
    private static final int MAX_CUBE_ELEMENTS = 12;

    private final TargetList targets;
    private final QueryLevel level;
    private final Set<Expression> keys = new LinkedHashSet<>();
    private final List<Set<Expression>> sets;

    GroupBy(QueryBody.Select select, TargetList targets, QueryLevel level) {
        this.targets = targets;
        this.level = level;
        List<Set<Expression>> all = List.of(Set.of());
        for (GroupingItem item : select.groupBy()) {
            all = product(all, expand(item));
        }
        sets = select.groupDistinct() ? all.stream().distinct().toList() : all;
    }

    /// The expressions that are in any set.
    List<Expression> keys() {
        return List.copyOf(keys);
    }

    List<Set<Expression>> sets() {
        return sets;
    }

    private List<Set<Expression>> expand(GroupingItem item) {
        if (!(item instanceof GroupingItem.Sets(GroupingItem.Kind kind, List<GroupingItem> items, int position))) {
            return List.of(keysOf(((GroupingItem.Key) item).expression()));
        }
        if (kind == GroupingItem.Kind.CUBE && items.size() > MAX_CUBE_ELEMENTS) {
            throw new SqlException(TOO_MANY_COLUMNS, "CUBE is limited to " + MAX_CUBE_ELEMENTS + " elements")
                    .at(position);
        }
        List<Set<Expression>> result =
                new ArrayList<>(kind == GroupingItem.Kind.GROUPING_SETS ? List.of() : List.of(Set.of()));
        for (GroupingItem element : items) {
            List<Set<Expression>> own = expand(element);
            switch (kind) {
                case GROUPING_SETS -> result.addAll(own);
                case ROLLUP -> result.addAll(0, product(List.of(result.getFirst()), own));
                case CUBE -> result.addAll(0, product(result, own));
            }
            requireRoom(result.size());
        }
        return result;
    }

    private static List<Set<Expression>> product(List<Set<Expression>> left, List<Set<Expression>> right) {
        requireRoom(left.size() * right.size());
        return left.stream()
                .flatMap(one -> right.stream()
                        .map(other ->
                                Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet())))
                .toList();
    }

    private static void requireRoom(int sets) {
        if (sets > MAX_SETS) {
            throw new SqlException(STATEMENT_TOO_COMPLEX, "too many grouping sets present (maximum " + MAX_SETS + ")");
        }
    }

    private Set<Expression> keysOf(ValueExpression written) {
        if (written instanceof ValueExpression.Row row && !row.explicit()) {
            return row.fields().stream()
                    .flatMap(field -> keysOf(field).stream())
                    .collect(Collectors.toSet());
        }
        int entry = targets.find(written, Clause.GROUP_BY);
        Expression key = targets.value(entry);
        if (level.windowCalls.occurIn(key)) {
            throw new SqlException(WINDOWING_ERROR, "window functions are not allowed in GROUP BY")
                    .at(targets.position(entry));
        }
        SortKeys.requireEquality(key.type(), ExpressionAnalyzer.start(written));
        keys.add(key);
        return Set.of(key);
    }
}
