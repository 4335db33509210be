package rubus.executor.analysis;

import static rubus.storage.error.SqlState.AMBIGUOUS_COLUMN;
import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.ArrayList;
import java.util.List;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Joins two analyzed items of FROM, and works out the columns of the result.
final class JoinItem {
    /// A column of USING, as each side has it.
    private record Pair(Column left, Column right) {}

    private final Analysis analysis;
    private final FromItem.Join join;
    private final FromClause left;
    private final FromClause right;

    JoinItem(Analysis analysis, FromItem.Join join, FromClause left, FromClause right) {
        this.analysis = analysis;
        this.join = join;
        this.left = left;
        this.right = right;
    }

    FromClause analyze(Scope scope) {
        List<Pair> pairs = pairs();
        if (analysis.trace != null) {
            analysis.trace.merges(
                    join, pairs.stream().map(pair -> pair.left.name()).toList());
        }
        Expression condition = join.condition() instanceof FromItem.JoinCondition.On(ValueExpression on)
                ? analysis.expressions(scope.seeing(Lists.concat(left.sources(), right.sources()))
                                .in(Clause.JOIN))
                        .condition("JOIN/ON", on)
                : Expressions.conjunction(pairs.stream().map(this::equality).toList());
        Projector projector = new Projector(
                switch (join.kind()) {
                    case INNER ->
                        new LogicalPlan.Join(LogicalPlan.JoinKind.INNER, left.plan(), right.plan(), condition);
                    case LEFT -> new LogicalPlan.Join(LogicalPlan.JoinKind.LEFT, left.plan(), right.plan(), condition);
                    case RIGHT -> new LogicalPlan.Join(LogicalPlan.JoinKind.LEFT, right.plan(), left.plan(), condition);
                    case FULL -> new LogicalPlan.Join(LogicalPlan.JoinKind.FULL, left.plan(), right.plan(), condition);
                });
        List<Column> merged = pairs.stream()
                .map(pair -> pair.left.heldBy(projector.variable(pair.left.name(), merge(pair))))
                .toList();
        List<Column> columns = new ArrayList<>(merged);
        left.columns().stream().filter(column -> !isMerged(column, pairs)).forEach(columns::add);
        right.columns().stream().filter(column -> !isMerged(column, pairs)).forEach(columns::add);

        boolean full = join.kind() == FromItem.JoinKind.FULL;
        FromClause first = full || join.kind() == FromItem.JoinKind.RIGHT ? left.nullable() : left;
        FromClause second = full || join.kind() == FromItem.JoinKind.LEFT ? right.nullable() : right;
        List<Source> sources = join.alias() == null
                ? inner(Lists.concat(first.sources(), second.sources()), merged)
                : new ArrayList<>();
        sources.add(Source.of(
                Source.Kind.JOIN,
                join.alias() == null ? null : join.alias().name(),
                Source.aliased(columns, join.alias())));
        return new FromClause(
                projector.plan(), List.copyOf(sources), Lists.concat(first.lockable(), second.lockable()));
    }

    /// What qualified names can still reach inside a join that has no alias.
    private List<Source> inner(List<Source> sides, List<Column> merged) {
        List<Source> named = new ArrayList<>(
                sides.stream().filter(source -> source.name() != null).toList());
        if (join.condition() instanceof FromItem.JoinCondition.Using using && using.alias() != null) {
            Source alias = Source.of(Source.Kind.JOIN, using.alias(), merged);
            FromClause.requireDistinctNames(named, List.of(alias));
            named.add(alias);
        }
        return new ArrayList<>(Source.marked(named, Source.Trait.QUALIFIED_ONLY));
    }

    private List<Pair> pairs() {
        List<String> names = switch (join.condition()) {
            case FromItem.JoinCondition.Cross _, FromItem.JoinCondition.On _ -> List.of();
            case FromItem.JoinCondition.Using using ->
                using.columns().stream().map(Identifier::name).toList();
            case FromItem.JoinCondition.Natural _ ->
                left.columns().stream()
                        .map(Column::name)
                        .filter(name -> right.columns().stream()
                                .anyMatch(column -> column.name().equals(name)))
                        .toList();
        };
        List<Pair> pairs = new ArrayList<>();
        for (String name : names) {
            if (pairs.stream().anyMatch(pair -> pair.left.name().equals(name))) {
                throw new SqlException(
                        DUPLICATE_COLUMN, "column name \"" + name + "\" appears more than once in USING clause");
            }
            pairs.add(new Pair(onlyColumn(left, name, "left"), onlyColumn(right, name, "right")));
        }
        return pairs;
    }

    private static Column onlyColumn(FromClause side, String name, String which) {
        List<Column> found = side.columns().stream()
                .filter(column -> column.name().equals(name))
                .toList();
        if (found.size() > 1) {
            throw new SqlException(
                    AMBIGUOUS_COLUMN,
                    "common column name \"" + name + "\" appears more than once in " + which + " table");
        }
        if (found.isEmpty()) {
            throw new SqlException(
                    UNDEFINED_COLUMN,
                    "column \"" + name + "\" specified in USING clause does not exist in " + which + " table");
        }
        return found.getFirst();
    }

    private static boolean isMerged(Column column, List<Pair> pairs) {
        return pairs.stream().anyMatch(pair -> pair.left.name().equals(column.name()));
    }

    private Expression equality(Pair pair) {
        analysis.rights.reads(pair.left.variable());
        analysis.rights.reads(pair.right.variable());
        return analysis.resolver.operator(QualifiedName.of("=", 0), pair.left.at(0), pair.right.at(0));
    }

    /// The value comes from the side that is never missing; in an inner join, from one that needs no cast.
    private Expression merge(Pair pair) {
        List<Operand> sides = List.of(pair.left.at(0), pair.right.at(0));
        SqlType type = analysis.commonType.of("JOIN/USING", sides);
        List<Expression> values = analysis.commonType.coerce("JOIN/USING", sides, type);
        Expression value = switch (join.kind()) {
            case INNER ->
                values.stream()
                        .filter(side -> side instanceof Variable && side.type().equals(type))
                        .findFirst()
                        .orElse(values.getFirst());
            case LEFT -> values.getFirst();
            case RIGHT -> values.getLast();
            case FULL -> new Expression.Coalesce(values, type);
        };
        return value.type().equals(type) ? value : new Expression.Relabel(value, type);
    }
}
