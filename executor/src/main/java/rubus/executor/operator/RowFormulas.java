package rubus.executor.operator;

import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.storage.vector.Vector;

/// Evaluates expressions from a table's definition on batches that are in the table's column order.
final class RowFormulas {
    private static final Vector[] NO_PARAMETERS = {};

    private final TableReference reference;
    private final TableExpressions expressions;
    private final Scope scope;
    private final ExpressionCompiler compiler;

    RowFormulas(TableDescriptor table, FunctionContext context) {
        reference = TableReference.of(table);
        expressions = new TableExpressions(context);
        scope = Scope.withoutSubqueries(context, List.of());
        compiler = new ExpressionCompiler(reference.columns(), scope);
    }

    Evaluator compile(StoredExpression stored) {
        return compile(expressions.on(reference, stored));
    }

    /// A user's function runs as the table's owner, so that it gains nothing from whoever maintains the index. A user's
    /// type may hide one in a domain's constraint.
    Evaluator compileForIndex(StoredExpression stored) {
        Evaluator evaluator = compile(stored);
        boolean mayCallRoutine = !stored.objects().isEmpty();
        int owner = reference.table().relation().owner();
        return mayCallRoutine
                ? (rows, selection) -> scope.context().runRestrictedAs(owner, () -> evaluator.evaluate(rows, selection))
                : evaluator;
    }

    Evaluator compileGeneration(ColumnDescriptor column) {
        return compile(expressions.valueOf(column, reference));
    }

    /// The evaluator outlives the statement, so it must not keep what a stable function returned.
    private Evaluator compile(Expression expression) {
        Evaluator evaluator = compiler.compile(expression);
        return Expressions.isImmutable(expression)
                ? evaluator
                : (rows, selection) -> {
                    scope.start(NO_PARAMETERS);
                    return evaluator.evaluate(rows, selection);
                };
    }
}
