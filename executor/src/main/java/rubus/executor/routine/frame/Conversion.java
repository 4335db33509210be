package rubus.executor.routine.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.RoutineExpressions;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Turns values of one type into another: by the assignment cast if there is one, and otherwise through their text.
final class Conversion {
    private final DataType source;
    private final SqlType target;
    private final FunctionContext context;
    private final Scope scope;
    private final Batch input;
    private final Selection oneRow = Selection.firstRows(1);
    private final @Nullable Evaluator cast;

    Conversion(DataType source, SqlType target, FunctionContext context) {
        this.source = source;
        this.target = target;
        this.context = context;
        this.scope = Scope.withoutSubqueries(context, List.of());
        this.input = new Batch(source.newVector());
        input.setSize(1);
        Variable value = new Variable.Computed("value", SqlType.of(source));
        Expression assigned = RoutineExpressions.assigned(value, target, context);
        this.cast = assigned == null ? null : new ExpressionCompiler(List.of(value), scope).compile(assigned);
    }

    boolean takes(DataType type) {
        return type == source;
    }

    /// The converted value, in row 0.
    Vector apply(Vector values, int row) {
        if (cast == null) {
            return throughText(values, row);
        }
        Vector argument = input.column(0);
        argument.reset(1);
        argument.refer(0, values, row);
        return cast.evaluate(input, oneRow);
    }

    /// The text is read as a literal would be, and a domain's constraints are then checked by the cast from its base.
    private Vector throughText(Vector values, int row) {
        DataType base = target.type().baseType();
        Vector parsed = base.newVector();
        if (values.isNull(row)) {
            parsed.setNull(0);
        } else {
            base.parse(
                    Bytes.of(source.format(values, row, context)),
                    base == target.type() ? target.typmod() : DataType.NO_TYPMOD,
                    parsed,
                    0,
                    context);
        }
        return base == target.type() ? parsed : new Conversion(base, target, context).apply(parsed, 0);
    }
}
