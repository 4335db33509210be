package rubus.executor.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.user.DomainType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.ValueExpression;

/// Analyzes the constraints and defaults of domains.
public final class DomainExpressions {
    /// The name of the variable that stands for the tested value in a new condition.
    public static final String VALUE = "VALUE";

    private DomainExpressions() {}

    /// The condition of a new constraint on values of a type.
    public static TableExpressions.Spelled spellCheck(
            ValueExpression condition, SqlType type, FunctionContext context) {
        Source source =
                Source.of(Source.Kind.SUBQUERY, null, List.of(new Column("value", new Variable.Computed(VALUE, type))));
        Scope scope = Scope.ofStatement(false).seeing(List.of(source)).in(Clause.CHECK);
        return TableExpressions.Spelled.of(
                context, analysis -> analysis.expressions(scope).condition("CHECK", condition));
    }

    /// The condition of a constraint, to be evaluated on a variable.
    public static Expression check(TypeBody.Check check, Variable value, FunctionContext context) {
        List<ColumnDescriptor> columns = List.of(ColumnDescriptor.of(0, VALUE, value.type()));
        return bind(
                new TableExpressions(context)
                        .spell(new StoredExpression(check.condition()), columns)
                        .expression(),
                value);
    }

    /// The default that a column takes from its type, as the catalog keeps it; null if it has none.
    public static @Nullable String defaultText(DataType type, FunctionContext context) {
        TypeBody.Default value =
                type instanceof DomainType domain ? domain.rules(context).defaultValue() : null;
        return value == null ? null : value.stored();
    }

    private static Expression bind(Expression expression, Variable value) {
        return expression instanceof Expression.Parameter
                ? value
                : Expressions.mapChildren(expression, child -> bind(child, value));
    }
}
