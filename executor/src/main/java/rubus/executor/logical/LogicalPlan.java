package rubus.executor.logical;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.vector.Batch;

/// A relational operation, with no word on how it is carried out.
public sealed interface LogicalPlan {
    /// A node with one input.
    sealed interface Unary extends LogicalPlan {
        LogicalPlan input();
    }

    /// Defines every [Variable.Column] of the reference.
    record Scan(TableReference reference) implements LogicalPlan {}

    /// The rows that are computed, and then the `constants`, which nobody changes.
    record Values(List<Variable> outputs, List<List<Expression>> rows, List<Batch> constants) implements LogicalPlan {
        public Values(List<Variable> outputs, List<List<Expression>> rows) {
            this(outputs, rows, List.of());
        }

        public int rowCount() {
            return rows.size() + constants.stream().mapToInt(Batch::size).sum();
        }

        /// What a SELECT without FROM reads.
        public static Values singleRow() {
            return new Values(List.of(), List.of(List.of()));
        }
    }

    /// A call, with a variable for each column that the function returns.
    record TableCall(Function.SetReturning function, List<Expression> arguments, List<Variable> outputs) {}

    /// The rows of several calls side by side, the shorter ones padded with NULLs.
    ///
    /// @param ordinality numbers the rows from 1
    record FunctionScan(List<TableCall> calls, @Nullable Variable ordinality, String alias) implements LogicalPlan {}

    record Filter(LogicalPlan input, Expression condition) implements Unary {}

    record Assignment(Variable variable, Expression value) {}

    /// Adds columns to those of the input. The values do not mention each other.
    record Project(LogicalPlan input, List<Assignment> assignments) implements Unary {}

    enum JoinKind {
        INNER,
        LEFT,
        FULL,
        /// The left rows that have a match.
        SEMI,
        /// The left rows that have none.
        ANTI
    }

    /// Unless the kind is FULL, `right` may mention the variables of `left`.
    record Join(JoinKind kind, LogicalPlan left, LogicalPlan right, Expression condition) implements LogicalPlan {}

    record SortKey(Expression value, boolean descending, boolean nullsFirst) {}

    record AggregateCall(
            Variable output,
            Function.Aggregate function,
            List<Expression> arguments,
            boolean distinct,
            List<SortKey> order,
            Expression filter) {}

    /// One row for each group, or exactly one if there are no keys. Only keys and results are visible above.
    record Aggregate(LogicalPlan input, List<Assignment> keys, List<AggregateCall> calls) implements Unary {}

    /// Adds the calls' results to each row.
    ///
    /// @param lastRank if present, rows that rank after it in their partition are not wanted, and may be left out
    record Window(
            LogicalPlan input,
            List<Variable> partition,
            List<SortKey> order,
            List<WindowCall> calls,
            @Nullable Expression lastRank)
            implements Unary {
        public List<SortKey> keys() {
            return Stream.concat(partition.stream().map(key -> new SortKey(key, false, false)), order.stream())
                    .toList();
        }

        public Window over(LogicalPlan other, @Nullable Expression rank) {
            return new Window(other, partition, order, calls, rank);
        }
    }

    /// An input of a set operation, with the variables that line up with the operation's outputs.
    record Branch(LogicalPlan plan, List<Variable> columns) {}

    record UnionAll(List<Branch> branches, List<Variable> outputs) implements LogicalPlan {}

    enum SetKind {
        INTERSECT,
        EXCEPT
    }

    record SetOperation(SetKind kind, boolean all, Branch left, Branch right, List<Variable> outputs)
            implements LogicalPlan {}

    /// Lets `input` read the rows of `definition`, which are computed as far as they are read. A write runs to its end
    /// even if none is.
    record With(LogicalPlan input, CommonTable table, Branch definition) implements LogicalPlan {}

    /// Reads the table of a [With] or a [Recursion] above.
    ///
    /// @param correlation the outer variables on which the table's rows depend
    /// @param working whether the table is that of a recursion
    record CommonScan(
            CommonTable table, String alias, List<Variable> outputs, List<Variable> correlation, boolean working)
            implements LogicalPlan {}

    /// The rows of `seed`, and then those of `step` again and again, until it gives none.
    ///
    /// @param working what `step` reads to get the rows of the round before
    /// @param round a variable for `step` to depend on, which takes a new value in each round
    /// @param all false to drop every row that has been seen before
    record Recursion(Branch seed, Branch step, CommonTable working, Variable round, boolean all, List<Variable> outputs)
            implements LogicalPlan {}

    record Sort(LogicalPlan input, List<SortKey> keys) implements Unary {}

    /// The first of each run of rows with equal keys.
    record DistinctOn(LogicalPlan input, List<Variable> keys) implements Unary {}

    /// `count` and `offset` are `int8` and mention no variable of the input; NULL means that there is none.
    ///
    /// @param ties for WITH TIES, the sort keys; otherwise empty
    record Limit(LogicalPlan input, Expression count, Expression offset, List<Variable> ties) implements Unary {}

    record RowLock(TableReference reference, RowLockMode mode, WaitPolicy waitPolicy) {}

    record LockRows(LogicalPlan input, List<RowLock> locks) implements Unary {}

    /// Changes a table. Above the node, the target's variables hold the row as it was written or deleted.
    sealed interface Modify extends Unary {
        TableReference target();
    }

    /// There is a value for each column of the target, NULL for a dropped one.
    record Insert(TableReference target, LogicalPlan input, List<Expression> values) implements Modify {}

    /// A new value for the column at a position of the table, from 0.
    record Change(int column, Expression value) {}

    /// The input holds a [Scan] of the target.
    record Update(TableReference target, LogicalPlan input, List<Change> changes) implements Modify {}

    /// The input holds a [Scan] of the target.
    record Delete(TableReference target, LogicalPlan input) implements Modify {}

    /// Where an action of a [Merge] or an [Upsert] starts: at the rows that this hands it, with the variables of
    /// `origin`.
    record Feed(LogicalPlan origin) implements LogicalPlan {}

    /// Hands each row of a join of a source with the target to one of several writes.
    ///
    /// @param on the join's condition, which a row must pass again if another transaction has updated it
    /// @param sourceless true of the target's rows that are there without a row of the source
    /// @param choice the index of a row's action, or NULL for none
    record Merge(
            TableReference target,
            LogicalPlan input,
            Expression on,
            Expression sourceless,
            Expression choice,
            List<LogicalPlan> actions)
            implements LogicalPlan {}

    /// INSERT with ON CONFLICT.
    ///
    /// @param arbiters the OIDs of the unique indexes in which a repeated key is no error
    /// @param excluded the row that could not be inserted
    /// @param update what is done to the row in its way, if `condition` holds; null for nothing
    record Upsert(
            Insert insert,
            List<Integer> arbiters,
            TableReference excluded,
            Expression condition,
            @Nullable LogicalPlan update)
            implements LogicalPlan {}
}
