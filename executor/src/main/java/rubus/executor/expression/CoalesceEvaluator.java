package rubus.executor.expression;

import rubus.catalog.type.SqlType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// COALESCE: each operand is evaluated only for the rows that are NULL so far.
final class CoalesceEvaluator implements Evaluator {
    private final Evaluator[] operands;
    private final Vector result;
    private final Selection taken = new Selection();
    private final Narrowing remaining = new Narrowing();

    CoalesceEvaluator(Evaluator[] operands, SqlType type) {
        this.operands = operands;
        this.result = type.type().newVector();
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        result.reset(rows.bound());
        Selection open = rows;
        for (int operand = 0; operand < operands.length && !open.isEmpty(); operand++) {
            Vector values = operands[operand].evaluate(input, open);
            Selection present = values.presentAmong(open, taken);
            result.referRows(values, present);
            open = present == open ? remaining.next(open) : remaining.rest(open, present);
        }
        for (int i = 0; i < open.size(); i++) {
            result.setNull(open.row(i));
        }
        return result;
    }
}
