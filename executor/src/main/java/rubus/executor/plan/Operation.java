package rubus.executor.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.IndexDescriptor;
import rubus.executor.logical.CommonTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.RowLock;
import rubus.executor.logical.LogicalPlan.SetKind;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.Plans;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.value.KeyForm;

/// What one node of a plan does with the rows of its inputs.
public sealed interface Operation {
    /// Reads a table and keeps the rows that pass `filter`.
    sealed interface Scan extends Operation {
        TableReference reference();

        /// The conditions that the way of access itself guarantees.
        List<Expression> accessConditions();

        List<Expression> filter();
    }

    record SequentialScan(TableReference reference, List<Expression> filter) implements Scan {
        @Override
        public List<Expression> accessConditions() {
            return List.of();
        }
    }

    /// It is index-only if the index holds every column that the statement needs.
    record IndexScan(
            TableReference reference,
            IndexDescriptor index,
            IndexRange range,
            boolean backward,
            boolean indexOnly,
            List<Expression> filter)
            implements Scan {
        @Override
        public List<Expression> accessConditions() {
            return range.conditions();
        }
    }

    /// The rows that any of several searches finds, each once. Only the arms' indexes and ranges count.
    ///
    /// @param accessConditions the OR that the arms come from, which is in the filter too unless they decide it
    record IndexUnion(
            TableReference reference, List<IndexScan> arms, List<Expression> accessConditions, List<Expression> filter)
            implements Scan {}

    /// A scan with conditions like `$1 IS NULL OR id = $1`. Each run makes the first of the searches that is needed,
    /// and otherwise the fallback. Only their ways of access count.
    record OptionalSearch(TableReference reference, List<Option> options, Scan fallback, List<Expression> filter)
            implements Scan {
        /// A search for what is wanted unless `waiver`, which does not depend on the row, is true.
        public record Option(Expression waiver, IndexScan search) {}

        @Override
        public List<Expression> accessConditions() {
            return List.of();
        }
    }

    record TidScan(TableReference reference, Expression tid, List<Expression> accessConditions, List<Expression> filter)
            implements Scan {}

    /// Reads a partitioned table. The inputs scan its leaves, and each run skips those that `pruning` rules out.
    ///
    /// @param filter those of the `conditions` that the inputs do not test
    /// @param leaves the number of each input's leaf
    record PartitionScan(
            TableReference reference,
            List<Expression> conditions,
            List<Expression> filter,
            Pruning pruning,
            List<Integer> leaves)
            implements Operation {}

    /// Where the rows of several segments meet. It moves nothing, since segments share the process.
    record Gather(int segments) implements Operation {}

    record Values(LogicalPlan.Values values) implements Operation {}

    record FunctionScan(LogicalPlan.FunctionScan scan) implements Operation {}

    record Filter(Expression condition) implements Operation {}

    record Project(List<Assignment> assignments) implements Operation {}

    /// Which rows a join gives, in terms of its first (outer) and second (inner) input.
    enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI,
        /// The inner rows that have a match.
        RIGHT_SEMI,
        /// The inner rows that have none.
        RIGHT_ANTI;

        /// The type that gives the same rows with the inputs the other way round.
        JoinType swapped() {
            return switch (this) {
                case INNER, FULL -> this;
                case LEFT -> RIGHT;
                case RIGHT -> LEFT;
                case SEMI -> RIGHT_SEMI;
                case ANTI -> RIGHT_ANTI;
                case RIGHT_SEMI -> SEMI;
                case RIGHT_ANTI -> ANTI;
            };
        }

        public boolean showsOuter() {
            return this != RIGHT_SEMI && this != RIGHT_ANTI;
        }

        public boolean showsInner() {
            return this != SEMI && this != ANTI;
        }

        public boolean keepsUnmatchedOuter() {
            return this == LEFT || this == FULL || this == ANTI;
        }

        public boolean keepsUnmatchedInner() {
            return this == RIGHT || this == FULL || this == RIGHT_ANTI;
        }

        public boolean givesPairs() {
            return showsOuter() && showsInner();
        }
    }

    /// An equality between an expression of the outer rows and one of the inner.
    record JoinKey(Expression outer, Expression inner, Expression condition) {
        /// Whether a scan could test the outer value against a summary of the inner ones.
        public boolean canFilter() {
            return Conditions.withoutRelabeling(outer) instanceof Variable
                    && Conditions.isDecidedByKeys(condition)
                    && outer.type().type().keyForm() == KeyForm.INTEGER;
        }
    }

    /// Holds the inner rows by key and streams the outer rows past them. With no keys, every pair is tried.
    ///
    /// @param filtersOuter whether the scans below the outer input are told which keys the inner rows have
    record HashJoin(JoinType type, List<JoinKey> keys, List<Expression> filter, boolean filtersOuter)
            implements Operation {}

    /// Runs the inner input again for each outer row.
    ///
    /// @param correlation the outer variables that the inner input reads
    record NestedLoop(JoinType type, List<Variable> correlation) implements Operation {}

    record Aggregate(List<Assignment> keys, List<AggregateCall> calls) implements Operation {}

    /// The inputs one after another. Each has a list of the variables that line up with the outputs.
    record Append(List<Variable> outputs, List<List<Variable>> columns) implements Operation {}

    /// Repeats or drops each distinct row, given how often it occurs on each side.
    record SetOperation(SetKind kind, boolean all, Variable leftCount, Variable rightCount) implements Operation {}

    /// Orders the rows; only those within `bound`, if a limit stands above.
    record Sort(List<SortKey> keys, @Nullable Limit bound) implements Operation {}

    /// Gives the rows of its first input, which may read those of the second as `table`.
    ///
    /// @param correlation the outer variables that the second input reads
    record With(CommonTable table, List<Variable> columns, List<Variable> correlation) implements Operation {}

    /// The input is in the order of the window's keys.
    record Window(LogicalPlan.Window window) implements Operation {}

    /// A window of aggregates over whole partitions, which are found by hashing.
    record PartitionTotals(LogicalPlan.Window window) implements Operation {}

    /// Drops rows once `count` others of their partition are known to sort before them.
    record PartitionLimit(List<Variable> partition, SortKey order, Expression count) implements Operation {}

    record CommonScan(LogicalPlan.CommonScan scan) implements Operation {}

    /// The inputs are the seed and the step.
    record Recursion(LogicalPlan.Recursion union) implements Operation {}

    record Unique(List<Variable> keys) implements Operation {}

    /// With `keepsOffset`, the rows that the offset counts are passed on too.
    record Limit(Expression count, Expression offset, List<Variable> ties, boolean keepsOffset) implements Operation {}

    /// Takes in every row before giving out any, and gives them out again when restarted. The input is not correlated.
    record Materialize() implements Operation {}

    record LockRows(List<RowLock> locks) implements Operation {}

    enum Verb {
        INSERT,
        UPDATE,
        DELETE
    }

    /// Changes a table. `values` has the input's variable for each written column, by position in the table.
    record Modify(Verb verb, TableReference target, SortedMap<Integer, Variable> values) implements Operation {}

    record Feed(LogicalPlan origin) implements Operation {}

    /// The inputs are the join and then the actions.
    record Merge(LogicalPlan.Merge merge) implements Operation {}

    /// The inputs are that of the insert, and the update if there is one.
    record Upsert(LogicalPlan.Upsert upsert, Modify insert) implements Operation {}

    /// What the operation evaluates or reads from its inputs.
    static List<Expression> expressions(Operation operation) {
        List<Expression> all = new ArrayList<>();
        switch (operation) {
            case Scan scan -> {
                all.addAll(scan.accessConditions());
                all.addAll(scan.filter());
            }
            case PartitionScan scan -> all.addAll(scan.conditions());
            case Gather _, Materialize _ -> {}
            case Values(LogicalPlan values) -> all.addAll(Plans.expressions(values));
            case FunctionScan(LogicalPlan scan) -> all.addAll(Plans.expressions(scan));
            case Filter filter -> all.add(filter.condition());
            case Project project -> project.assignments().forEach(assignment -> all.add(assignment.value()));
            case HashJoin join -> {
                join.keys().forEach(key -> all.add(key.condition()));
                all.addAll(join.filter());
            }
            case NestedLoop loop -> all.addAll(loop.correlation());
            case Aggregate aggregate -> {
                aggregate.keys().forEach(key -> all.add(key.value()));
                aggregate.calls().forEach(call -> all.addAll(Plans.expressions(call)));
            }
            case Append append -> append.columns().forEach(all::addAll);
            case SetOperation set -> all.addAll(List.of(set.leftCount(), set.rightCount()));
            case Sort sort -> sort.keys().forEach(key -> all.add(key.value()));
            case Window(LogicalPlan window) -> all.addAll(Plans.expressions(window));
            case Feed _ -> {}
            case Merge(LogicalPlan merge) -> all.addAll(Plans.expressions(merge));
            case Upsert upsert -> {
                all.addAll(expressions(upsert.insert()));
                all.add(upsert.upsert().condition());
            }
            case PartitionTotals(LogicalPlan window) -> all.addAll(Plans.expressions(window));
            case PartitionLimit limit -> {
                all.addAll(limit.partition());
                all.add(limit.order().value());
            }
            case With with -> all.addAll(with.columns());
            case CommonScan(LogicalPlan scan) -> all.addAll(Plans.expressions(scan));
            case Recursion(LogicalPlan union) -> all.addAll(Plans.expressions(union));
            case Unique unique -> all.addAll(unique.keys());
            case Limit limit -> {
                all.addAll(List.of(limit.count(), limit.offset()));
                all.addAll(limit.ties());
            }
            case LockRows lock ->
                lock.locks().forEach(row -> all.add(row.reference().ctid()));
            case Modify modify -> {
                all.addAll(modify.values().values());
                if (modify.verb() != Verb.INSERT) {
                    all.add(modify.target().ctid());
                }
            }
        }
        return all;
    }
}
