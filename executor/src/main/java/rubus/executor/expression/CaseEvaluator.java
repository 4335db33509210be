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
                open = withoutTaken(open);
            }
        }
        if (!open.isEmpty()) {
            take(otherwise, input, open);
        }
        return result;
    }

    private void take(Evaluator branch, Batch input, Selection rows) {
        Vector values = branch.evaluate(input, rows);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            result.refer(row, values, row);
        }
    }

    private Selection withoutTaken(Selection open) {
        Selection rest = remaining.next(open);
        int next = 0;
        for (int i = 0; i < open.size(); i++) {
            int row = open.row(i);
            if (next < taken.size() && taken.row(next) == row) {
                next++;
            } else {
                rest.add(row);
            }
        }
        return rest;
    }
}
