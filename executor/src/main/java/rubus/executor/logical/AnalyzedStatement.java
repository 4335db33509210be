package rubus.executor.logical;

import java.util.ArrayList;
import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.SqlType;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriterLock;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// A query or a write, ready to be planned.
///
/// @param returnsRows false for a write without RETURNING
/// @param parameterTypes the types of the client's parameters, declared or inferred
/// @param liftedLiterals the parameters that follow the client's
/// @param locks the table locks that analysis took, which a later execution must take again
/// @param writerLocks what each execution must take before its snapshot, on tables that have no row locks
public record AnalyzedStatement(
        Command command,
        LogicalPlan plan,
        boolean returnsRows,
        List<ResultColumn> columns,
        List<SqlType> parameterTypes,
        List<LiftedLiteral> liftedLiterals,
        List<TableLock> locks,
        List<WriterClaim> writerLocks,
        List<Requirement> requirements) {
    public enum Command {
        SELECT,
        INSERT,
        UPDATE,
        DELETE,
        MERGE
    }

    public record ResultColumn(String name, Variable variable) {
        public SqlType type() {
            return variable.type();
        }

        /// See [#withAddresses].
        public boolean isHidden() {
            return name.isEmpty();
        }
    }

    /// A literal that is read again at each execution, by `type`'s input function from the token's text.
    ///
    /// @param ordinal its place among the statement's literals
    public record LiftedLiteral(int ordinal, SqlType type) {}

    public record TableLock(TableDescriptor table, LockMode mode) {}

    public record WriterClaim(WriterLock lock, RowLockMode mode, WaitPolicy policy) {}

    /// Fails unless the current role may run the statement. That stays so until the role or the catalog changes.
    public void checkPrivileges(FunctionContext context) {
        requirements.forEach(requirement -> requirement.check(context));
    }

    /// The snapshot to run the statement under. In READ COMMITTED it sees the work of the writers that it waited for.
    public Snapshot takeSnapshot(Transaction transaction) {
        for (int i = 0; i < writerLocks.size(); i++) {
            WriterClaim claim = writerLocks.get(i);
            // A statement that will not wait learns of a refusal when it comes to its first row.
            claim.lock.acquire(
                    transaction, claim.mode, claim.policy == WaitPolicy.WAIT ? WaitPolicy.WAIT : WaitPolicy.SKIP);
        }
        return transaction.statementSnapshot();
    }

    /// The query with the address of each table row that a result comes from, in further columns without names. WHERE
    /// CURRENT OF needs them.
    public AnalyzedStatement withAddresses() {
        List<ResultColumn> all = new ArrayList<>(columns);
        addAddresses(plan, all);
        return new AnalyzedStatement(
                command,
                plan,
                returnsRows,
                List.copyOf(all),
                parameterTypes,
                liftedLiterals,
                locks,
                writerLocks,
                requirements);
    }

    private static void addAddresses(LogicalPlan node, List<ResultColumn> all) {
        switch (node) {
            case LogicalPlan.Scan(TableReference table)
            when table.table().isWritable() -> all.add(new ResultColumn("", table.ctid()));
            case LogicalPlan.With with -> addAddresses(with.input(), all);
            case LogicalPlan.Project _,
                    LogicalPlan.Filter _,
                    LogicalPlan.Join _,
                    LogicalPlan.Sort _,
                    LogicalPlan.Limit _,
                    LogicalPlan.LockRows _ -> Plans.inputs(node).forEach(input -> addAddresses(input, all));
            default -> {}
        }
    }

    /// Whether the statement changes rows, itself or in a WITH query.
    public boolean writes() {
        for (LogicalPlan node = plan; node instanceof LogicalPlan.With with; node = with.input()) {
            if (with.table().written() != null) {
                return true;
            }
        }
        return command != Command.SELECT;
    }

    /// Whether anything may read the rows that are written to `target`.
    public boolean returnsRowsOf(TableReference target) {
        for (LogicalPlan node = plan; node instanceof LogicalPlan.With with; node = with.input()) {
            if (target.equals(with.table().written())) {
                return true;
            }
        }
        return returnsRows;
    }
}
