package rubus.executor.operator;

import static rubus.storage.error.SqlState.CARDINALITY_VIOLATION;

import java.util.List;
import java.util.function.LongSupplier;
import rubus.executor.expression.Evaluator;
import rubus.executor.hash.ValueSet;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.QuantifiedSubquery;
import rubus.executor.logical.Expressions;
import rubus.executor.plan.HashedSubquery;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Evaluators for the subqueries that did not become joins.
final class Subqueries {
    /// Computes one outer row's value from the subquery's open pipeline.
    @FunctionalInterface
    private interface Verdict {
        void write(Pipeline rows, Vector result, int row);
    }

    private Subqueries() {}

    static Evaluator compile(Expression.Subquery subquery, PlanNode plan, Layout outer, PipelineBuilder builder) {
        if (subquery instanceof QuantifiedSubquery quantified) {
            Operation.JoinKey key = HashedSubquery.keyOf(quantified);
            if (key != null) {
                return hashed(key, plan, outer, builder);
            }
        }
        Correlation correlation = new Correlation(outer, Expressions.variables(subquery), builder.scope());
        List<Expression> wanted = switch (subquery) {
            case Expression.ScalarSubquery scalar -> List.of(scalar.output());
            case Expression.Exists _ -> List.of();
            case QuantifiedSubquery quantified -> List.of(quantified.test());
        };
        Verdict verdict = switch (subquery) {
            case Expression.ScalarSubquery _ -> Subqueries::onlyValue;
            case Expression.Exists _ ->
                (rows, result, row) -> ((LongVector) result).setBoolean(row, rows.next() != null);
            case QuantifiedSubquery _ -> Subqueries::anyTrue;
        };
        Pipeline pipeline = builder.within(correlation.scope()).pipeline(plan, wanted);
        Vector result = subquery.type().type().newVector();
        return (input, rows) -> {
            result.reset(rows.bound());
            for (int i = 0; i < rows.size(); i++) {
                correlation.bind(input, rows.row(i));
                try (pipeline) {
                    pipeline.open();
                    verdict.write(pipeline, result, rows.row(i));
                }
            }
            return result;
        };
    }

    private static void onlyValue(Pipeline rows, Vector result, int row) {
        Batch first = rows.next();
        if (first == null) {
            result.setNull(row);
            return;
        }
        result.copy(row, first.column(0), 0);
        if (first.size() > 1 || rows.next() != null) {
            throw new SqlException(
                    CARDINALITY_VIOLATION, "more than one row returned by a subquery used as an expression");
        }
    }

    private static void anyTrue(Pipeline tests, Vector result, int row) {
        boolean sawNull = false;
        for (Batch batch = tests.next(); batch != null; batch = tests.next()) {
            LongVector truth = batch.longs(0);
            for (int i = 0; i < batch.size(); i++) {
                if (truth.isNull(i)) {
                    sawNull = true;
                } else if (truth.getBoolean(i)) {
                    ((LongVector) result).setBoolean(row, true);
                    return;
                }
            }
        }
        if (sawNull) {
            result.setNull(row);
        } else {
            ((LongVector) result).setBoolean(row, false);
        }
    }

    private static Evaluator hashed(Operation.JoinKey key, PlanNode plan, Layout outer, PipelineBuilder builder) {
        Pipeline members = builder.pipeline(plan, List.of(key.inner()));
        Evaluator candidates = outer.compiler(builder.scope()).compile(key.outer());
        ValueSet set =
                new ValueSet(key.inner().type().type(), key.outer().type().type());
        MemoryShare memory = new MemoryShare(builder.state());
        builder.state().atEnd(() -> {
            set.clear();
            memory.release();
        });
        return new Evaluator() {
            private final LongSupplier execution = builder.scope().version(List.of());
            private final LongVector result = new LongVector();
            private long filledIn = -1;

            @Override
            public Vector evaluate(Batch input, Selection rows) {
                if (filledIn != execution.getAsLong()) {
                    members.drainInto(batch -> {
                        set.add(batch.column(0), Selection.firstRows(batch.size()));
                        memory.growTo(set.retainedBytes());
                    });
                    filledIn = execution.getAsLong();
                }
                result.reset(rows.bound());
                set.test(candidates.evaluate(input, rows), rows, false, result);
                return result;
            }
        };
    }
}
