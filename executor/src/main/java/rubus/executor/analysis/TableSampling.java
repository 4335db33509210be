package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_TABLESAMPLE_ARGUMENT;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.Set;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Names;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Lowers TABLESAMPLE to a condition on the addresses of rows.
record TableSampling(ExpressionAnalyzer expressions, FromItem.Sample sample) {
    FromClause of(FromClause item, int position) {
        QualifiedName method = sample.method();
        if (!(item.plan() instanceof LogicalPlan.Scan(TableReference table))
                || item.sources().getLast().kind() != Source.Kind.TABLE) {
            throw new SqlException(
                            FEATURE_NOT_SUPPORTED,
                            "TABLESAMPLE clause can only be applied to tables and materialized views")
                    .at(position);
        }
        if (!Names.mayBeBuiltIn(method) || !Set.of("system", "bernoulli").contains(method.name())) {
            throw new SqlException(UNDEFINED_OBJECT, "tablesample method " + method + " does not exist")
                    .at(method.position());
        }
        if (sample.arguments().size() != 1) {
            throw new SqlException(
                            INVALID_TABLESAMPLE_ARGUMENT,
                            "tablesample method " + method + " requires 1 argument, not "
                                    + sample.arguments().size())
                    .at(method.position());
        }
        Expression percent = argument("TABLESAMPLE", sample.arguments().getFirst(), Types.FLOAT4);
        Expression seed = sample.seed() == null
                ? expressions.analysis.call("gp_sample_seed", Expression.Constant.of(Types.INT4, method.position()))
                : argument("REPEATABLE", sample.seed(), Types.FLOAT8);
        return new FromClause(
                new LogicalPlan.Filter(
                        item.plan(), expressions.analysis.call(method.name(), table.ctid(), percent, seed)),
                item.sources(),
                item.lockable());
    }

    private Expression argument(String construct, ValueExpression written, DataType type) {
        return expressions.analysis.coercion.argumentOf(construct, expressions.analyze(written), type);
    }
}
