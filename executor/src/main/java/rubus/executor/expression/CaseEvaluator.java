package rubus.executor.expression;

import java.util.Arrays;
import rubus.catalog.type.SqlType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// CASE: each result is evaluated only for the rows whose first true condition is its own.
final class CaseEvaluator implements Evaluator {
    private static final int FEWEST_TO_SHARE = 16;

    private final Evaluator[] conditions;
    private final Evaluator[] results;
    private final Evaluator otherwise;
    private final Vector result;
    private final Selection taken = new Selection();
    private final Narrowing remaining = new Narrowing();
    private int[] slots = new int[0];
    private boolean sharesSlots;

    CaseEvaluator(Evaluator[] conditions, Evaluator[] results, Evaluator otherwise, SqlType type) {
        this.conditions = conditions;
        this.results = results;
        this.otherwise = otherwise;
        this.result = type.type().newVector();
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        int bound = rows.bound();
        sharesSlots = false;
        result.reset(bound + conditions.length + 1);
        Selection open = rows;
        for (int i = 0; i < conditions.length && !open.isEmpty(); i++) {
            conditions[i].select(input, open, taken);
            if (!taken.isEmpty()) {
                take(results[i].evaluate(input, taken), taken, bound, bound + i);
                open = remaining.rest(open, taken);
            }
        }
        if (!open.isEmpty()) {
            take(otherwise.evaluate(input, open), open, bound, bound + conditions.length);
        }
        if (sharesSlots) {
            result.makeDictionary(slots);
        }
        return result;
    }

    /// The rows of a constant string share a slot, so that grouping by the result looks at the string once.
    private void take(Vector values, Selection rows, int bound, int spareSlot) {
        if (!(values instanceof BytesVector && values.isConstant()) || rows.size() < FEWEST_TO_SHARE) {
            result.referRows(values, rows);
            return;
        }
        if (!sharesSlots) {
            sharesSlots = true;
            slots = slots.length < bound ? new int[bound] : slots;
            Arrays.setAll(slots, row -> row);
        }
        result.refer(spareSlot, values, 0);
        int[] listed = rows.rows();
        for (int i = 0; i < rows.size(); i++) {
            slots[listed[i]] = spareSlot;
        }
    }
}
