package rubus.executor.operator;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.CARDINALITY_VIOLATION;

import java.util.IdentityHashMap;
import java.util.List;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.SingleRow;
import rubus.executor.expression.Slot;
import rubus.executor.hash.KeyTable;
import rubus.executor.hash.ValueSet;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.QuantifiedSubquery;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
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
                return hashed(quantified, key, plan, outer, builder);
            }
        }
        if (!SharedSubqueries.canShare(subquery)) {
            return forEachRow(subquery, plan, outer, builder);
        }
        IdentityHashMap<LogicalPlan, SharedSubqueries.Once<Vector>> shared =
                builder.state().subqueries().values;
        if (!shared.containsKey(subquery.plan())) {
            Evaluator evaluator = forEachRow(subquery, plan, Layout.EMPTY, builder);
            Slot value = new Slot(subquery.type());
            Runnable fill = () -> value.bind(new SingleRow().evaluate(evaluator), 0);
            shared.put(subquery.plan(), new SharedSubqueries.Once<>(value.value(), fill, builder.scope()));
        }
        SharedSubqueries.Once<Vector> once = requireNonNull(shared.get(subquery.plan()));
        return (_, _) -> once.get();
    }

    private static Evaluator forEachRow(
            Expression.Subquery subquery, PlanNode plan, Layout outer, PipelineBuilder builder) {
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

    private static Evaluator hashed(
            QuantifiedSubquery subquery, Operation.JoinKey key, PlanNode plan, Layout outer, PipelineBuilder builder) {
        IdentityHashMap<LogicalPlan, SharedSubqueries.Once<ValueSet>> shared =
                builder.state().subqueries().sets;
        if (!shared.containsKey(subquery.plan())) {
            shared.put(subquery.plan(), members(key.inner(), plan, builder));
        }
        SharedSubqueries.Once<ValueSet> members = requireNonNull(shared.get(subquery.plan()));
        Evaluator candidates = outer.compiler(builder.scope()).compile(key.outer());
        KeyTable.Probe probe = new KeyTable.Probe(List.of(key.outer().type().type()));
        LongVector result = new LongVector();
        return (input, rows) -> {
            result.reset(rows.bound());
            members.get().test(probe, candidates.evaluate(input, rows), rows, false, result);
            return result;
        };
    }

    private static SharedSubqueries.Once<ValueSet> members(Expression member, PlanNode plan, PipelineBuilder builder) {
        Pipeline rows = builder.draining().pipeline(plan, List.of(member));
        ValueSet set = new ValueSet(member.type().type());
        MemoryShare memory = new MemoryShare(builder.state());
        builder.state().atEnd(() -> {
            set.clear();
            memory.release();
        });
        Runnable fill = () -> rows.drainInto(batch -> {
            set.add(batch.column(0), Selection.firstRows(batch.size()));
            memory.growTo(set.retainedBytes());
        });
        return new SharedSubqueries.Once<>(set, fill, builder.scope());
    }
}
