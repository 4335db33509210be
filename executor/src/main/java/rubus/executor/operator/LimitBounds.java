package rubus.executor.operator;

import static rubus.storage.error.SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE;
import static rubus.storage.error.SqlState.INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE;

import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.plan.Operation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.LongVector;

/// The current values of LIMIT and OFFSET.
final class LimitBounds {
    static final long UNLIMITED = Long.MAX_VALUE;

    private final Evaluator count;
    private final Evaluator offset;
    private final SingleRow singleRow = new SingleRow();

    LimitBounds(Operation.Limit limit, Scope scope) {
        ExpressionCompiler compiler = Layout.EMPTY.compiler(scope);
        count = compiler.compile(limit.count());
        offset = compiler.compile(limit.offset());
    }

    long count() {
        long value = valueOf(count, UNLIMITED);
        if (value < 0) {
            throw new SqlException(INVALID_ROW_COUNT_IN_LIMIT_CLAUSE, "LIMIT must not be negative");
        }
        return value;
    }

    long offset() {
        long value = valueOf(offset, 0);
        if (value < 0) {
            throw new SqlException(INVALID_ROW_COUNT_IN_RESULT_OFFSET_CLAUSE, "OFFSET must not be negative");
        }
        return value;
    }

    /// How many input rows the limit can reach.
    long reach() {
        long skipped = offset();
        return skipped + Math.min(count(), UNLIMITED - skipped);
    }

    private long valueOf(Evaluator evaluator, long ifNull) {
        LongVector value = (LongVector) singleRow.evaluate(evaluator);
        return value.isNull(0) ? ifNull : value.get(0);
    }
}
