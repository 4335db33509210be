package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;

/// Reads the rows of a long INSERT ... VALUES straight into batches, if they are all literals. That spares every later
/// stage an expression for each value.
final class LiteralRows {
    private final Analysis analysis;
    private final ExpressionAnalyzer expressions;
    private final List<SqlType> types;

    LiteralRows(Analysis analysis, ExpressionAnalyzer expressions, List<SqlType> types) {
        this.analysis = analysis;
        this.expressions = expressions;
        this.types = types;
    }

    /// Returns null if anything needs the usual analysis, which also reports any error.
    @Nullable
    List<Batch> read(List<List<ValueExpression>> rows) {
        List<Batch> batches = new ArrayList<>();
        try {
            for (List<ValueExpression> row : rows) {
                if (batches.isEmpty() || batches.getLast().size() == Batch.MAX_ROWS) {
                    batches.add(Batch.of(types.stream()
                            .map(type -> type.type().representation())
                            .toList()));
                }
                if (!add(row, batches.getLast())) {
                    return null;
                }
            }
        } catch (SqlException _) {
            return null;
        }
        return batches;
    }

    private boolean add(List<ValueExpression> written, Batch batch) {
        int row = batch.addRow();
        boolean isRead = written.size() == types.size();
        for (int column = 0; isRead && column < types.size(); column++) {
            ValueExpression item = written.get(column);
            isRead = isLiteral(item)
                    && analysis.coercion.readAssigned(
                            expressions.analyze(item), types.get(column), batch.column(column), row);
        }
        return isRead;
    }

    static boolean isLiteral(ValueExpression item) {
        return item instanceof ValueExpression.Literal
                || item instanceof ValueExpression.NullLiteral
                || item instanceof ValueExpression.BooleanLiteral
                || (item instanceof ValueExpression.Operator operator
                        && operator.left() == null
                        && operator.right() instanceof ValueExpression.Literal);
    }
}
