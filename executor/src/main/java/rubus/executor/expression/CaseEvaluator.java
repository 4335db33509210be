package rubus.executor.expression;

import rubus.catalog.type.SqlType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// CASE: each result is evaluated only for the rows whose first true condition is its own.
final class CaseEvaluator implements Evaluator {
    private final Evaluator[] conditions;
    private final Evaluator[] results;
    private final Evaluator otherwise;
    private final Vector result;
    private final Selection taken = new Selection();
    private final Narrowing remaining = new Narrowing();

    CaseEvaluator(Evaluator[] conditions, Evaluator[] results, Evaluator otherwise, SqlType type) {
        this.conditions = conditions;
        this.results = results;
        this.otherwise = otherwise;
        this.result = type.type().newVector();
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        result.reset(rows.bound());
        Selection open = rows;
        for (int i = 0; i < conditions.length && !open.isEmpty(); i++) {
            conditions[i].select(input, open, taken);
            if (!taken.isEmpty()) {
                take(results[i], input, taken);
                open = remaining.rest(open, taken);
            }
        }
        if (!open.isEmpty()) {
            take(otherwise, input, open);
        }
        return result;
    }

    private void take(Evaluator branch, Batch input, Selection rows) {
        result.referRows(branch.evaluate(input, rows), rows);
    }
}
