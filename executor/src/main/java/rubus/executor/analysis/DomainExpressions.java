package rubus.executor.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.DataType;
import rubus.catalog.type.user.DomainType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.ValueExpression;

/// Analyzes the constraints and defaults of domains.
public final class DomainExpressions {
    private DomainExpressions() {}

    /// A domain's condition, in which `VALUE` is the given variable.
    public static Expression check(ValueExpression condition, Variable value, FunctionContext context) {
        Source source = Source.of(Source.Kind.SUBQUERY, null, List.of(new Column("value", value)));
        Scope scope = Scope.ofStatement(false).seeing(List.of(source)).in(Clause.CHECK);
        return new Analysis(context, List.of()).expressions(scope).condition("CHECK", condition);
    }

    /// The default that a column takes from its type, as SQL text; null if it has none.
    public static @Nullable String defaultText(DataType type, FunctionContext context) {
        return type instanceof DomainType domain ? domain.rules(context).defaultText() : null;
    }
}
