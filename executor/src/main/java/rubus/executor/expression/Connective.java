package rubus.executor.expression;

import java.util.Arrays;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// AND and OR. Each operand sees only the rows that the earlier ones left undecided.
final class Connective implements Evaluator {
    private final Evaluator[] operands;
    /// The operand value that settles a row: false for AND, true for OR.
    private final boolean decisive;

    private final LongVector result = new LongVector();
    private final Narrowing undecided = new Narrowing();
    private boolean[] sawNull = new boolean[1];

    Connective(Evaluator[] operands, boolean decisive) {
        this.operands = operands;
        this.decisive = decisive;
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        int bound = rows.bound();
        result.reset(bound);
        if (sawNull.length < bound) {
            sawNull = new boolean[bound];
        }
        Arrays.fill(sawNull, 0, bound, false);
        Selection open = rows;
        for (int i = 0; i < operands.length && !open.isEmpty(); i++) {
            open = settle((LongVector) operands[i].evaluate(input, open), open);
        }
        for (int i = 0; i < open.size(); i++) {
            int row = open.row(i);
            if (sawNull[row]) {
                result.setNull(row);
            } else {
                result.setBoolean(row, !decisive);
            }
        }
        return result;
    }

    @Override
    public void select(Batch input, Selection rows, Selection passed) {
        if (decisive) {
            selectAny(input, rows, passed);
            return;
        }
        Selection open = rows;
        for (int i = 0; i < operands.length; i++) {
            Selection next = i == operands.length - 1 ? passed : undecided.next(open);
            operands[i].select(input, open, next);
            if (next.isEmpty()) {
                passed.clear(0);
                return;
            }
            open = next;
        }
    }

    private void selectAny(Batch input, Selection rows, Selection passed) {
        Selection open = rows;
        for (int i = 0; i < operands.length && !open.isEmpty(); i++) {
            operands[i].select(input, open, passed);
            open = undecided.rest(open, passed);
        }
        passed.selectRest(rows, open);
    }

    private Selection settle(LongVector truth, Selection open) {
        Selection stillOpen = undecided.next(open);
        for (int i = 0; i < open.size(); i++) {
            int row = open.row(i);
            if (truth.isNull(row)) {
                sawNull[row] = true;
                stillOpen.add(row);
            } else if (truth.getBoolean(row) == decisive) {
                result.setBoolean(row, decisive);
            } else {
                stillOpen.add(row);
            }
        }
        return stillOpen;
    }
}
