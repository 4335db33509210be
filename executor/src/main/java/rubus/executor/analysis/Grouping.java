package rubus.executor.analysis;

import static rubus.storage.error.SqlState.GROUPING_ERROR;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.schema.IndexDescriptor;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;

/// Builds the Aggregate of a grouped query, and rewrites the expressions above it in terms of its keys.
final class Grouping {
    private final LogicalPlan input;
    private final GroupBy groupBy;
    private final QueryLevel level;
    private final Analysis analysis;
    private final List<Analysis.Mention> mentions;
    private final List<LogicalPlan.Assignment> keys = new ArrayList<>();

    /// @param mentions those in the clauses above the grouping, by which errors find their place
    Grouping(LogicalPlan input, GroupBy groupBy, QueryLevel level, List<Analysis.Mention> mentions, Analysis analysis) {
        List<Expression> keyValues = groupBy.keys();
        this.groupBy = groupBy;
        this.analysis = analysis;
        this.input = input;
        this.level = level;
        this.mentions = List.copyOf(mentions);
        keyValues.stream().distinct().forEach(this::addKey);
        for (Analysis.Mention mention : mentions) {
            if (mention.level() == level
                    && mention.column() == null
                    && keyValues.stream()
                            .anyMatch(key -> Expressions.variables(key).contains(mention.variable()))) {
                throw new SqlException(GROUPING_ERROR, "aggregate functions are not allowed in GROUP BY")
                        .at(mention.position());
            }
        }
    }

    /// Call after every [#above], which may add keys.
    LogicalPlan plan() {
        level.directArguments.forEach(this::above);
        LogicalPlan.Aggregate finest =
                new LogicalPlan.Aggregate(input, List.copyOf(keys), List.copyOf(level.aggregates));
        if (groupBy.sets().size() == 1 && level.groupings.isEmpty()) {
            return finest;
        }
        level.groupings.forEach((arguments, result) -> {
            if (!groupBy.keys().containsAll(arguments)) {
                throw new SqlException(
                                GROUPING_ERROR,
                                "arguments to GROUPING must be grouping expressions of the associated query level")
                        .at(mentions.stream()
                                .filter(mention -> mention.variable().equals(result))
                                .mapToInt(Analysis.Mention::position)
                                .findFirst()
                                .orElse(0));
            }
        });
        return new GroupingSets(analysis, finest, groupBy, level.groupings).plan();
    }

    Expression above(Expression expression) {
        if (expression instanceof Expression.Constant || expression instanceof Expression.Parameter) {
            return expression;
        }
        Variable key = key(expression);
        if (key != null) {
            return key;
        }
        if (expression instanceof Variable variable) {
            return Plans.defines(input, variable) ? grouped(variable, false) : variable;
        }
        Expression rewritten = Expressions.mapChildren(expression, this::above);
        return rewritten instanceof Expression.Subquery subquery ? correlated(subquery) : rewritten;
    }

    private Expression correlated(Expression.Subquery subquery) {
        Map<Variable, Variable> replacements = new HashMap<>();
        for (Variable variable : Plans.outerVariables(subquery.plan())) {
            if (Plans.defines(input, variable)) {
                replacements.put(variable, grouped(variable, true));
            }
        }
        return replacements.isEmpty() ? subquery : new OuterReferences(replacements).rebind(subquery);
    }

    /// A column may be used if it is a key, or if its table's primary key is among the keys. It then becomes one.
    private Variable grouped(Variable column, boolean inSubquery) {
        Variable key = key(column);
        if (key != null) {
            return key;
        }
        if (column instanceof Variable.Column(TableReference table, var _) && isGroupedByPrimaryKey(table)) {
            if (analysis.trace != null) {
                analysis.trace.reliesOnKeyOf(table.table());
            }
            return addKey(column);
        }

        if (column instanceof Variable.Column stored && describesKey(stored)) {
            // Equal values may be stored differently, so as a key it would split their group.
            Resolver.Invocation least = analysis.builtIn("min", column);
            return level.aggregate(
                    least,
                    (Function.Aggregate) least.function(),
                    false,
                    List.of(),
                    Expression.Constant.TRUE,
                    Clause.SELECT);
        }
        Optional<Analysis.Mention> mention = mentions.stream()
                .filter(candidate -> candidate.variable().equals(column) && candidate.outer() == inSubquery)
                .findFirst();
        String name = mention.map(Analysis.Mention::column).orElse(column.name());
        String message = inSubquery
                ? "subquery uses ungrouped column \"" + name + "\" from outer query"
                : "column \"" + name + "\" must appear in the GROUP BY clause or be used in an aggregate function";
        throw new SqlException(GROUPING_ERROR, message)
                .at(mention.map(Analysis.Mention::position).orElse(0));
    }

    /// Whether the column is the stored size or the compression of a key.
    private boolean describesKey(Variable.Column column) {
        return switch (column.attribute()) {
            case Attribute.StoredSize(int index) -> key(column.reference().column(index)) != null;
            case Attribute.Compression(int index) -> key(column.reference().column(index)) != null;
            case Attribute.Value _, Attribute.Hidden _ -> false;
        };
    }

    private boolean isGroupedByPrimaryKey(TableReference table) {
        IndexDescriptor primary = table.table().primaryKey();
        if (primary != null && primary.traits().timing().isDeferrable()) {
            return false;
        }
        return primary != null
                && primary.columns().stream()
                        .allMatch(index -> groupBy.sets().stream().allMatch(set -> set.contains(table.column(index))));
    }

    private @Nullable Variable key(Expression value) {
        for (LogicalPlan.Assignment key : keys) {
            if (key.value().equals(value)) {
                return key.variable();
            }
        }
        return null;
    }

    private Variable addKey(Expression value) {
        Variable variable = new Variable.Computed(value instanceof Variable named ? named.name() : "key", value.type());
        keys.add(new LogicalPlan.Assignment(variable, value));
        return variable;
    }
}
