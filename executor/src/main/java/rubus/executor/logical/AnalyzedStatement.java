package rubus.executor.logical;

import java.util.List;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.SqlType;
import rubus.storage.lock.LockMode;

/// A query or a write, ready to be planned.
///
/// @param returnsRows false for a write without RETURNING
/// @param parameterTypes the types of the client's parameters, declared or inferred
/// @param liftedLiterals the parameters that follow the client's
/// @param locks the table locks that analysis took, which a later execution must take again
public record AnalyzedStatement(
        Command command,
        LogicalPlan plan,
        boolean returnsRows,
        List<ResultColumn> columns,
        List<SqlType> parameterTypes,
        List<LiftedLiteral> liftedLiterals,
        List<TableLock> locks) {
    public enum Command {
        SELECT,
        INSERT,
        UPDATE,
        DELETE
    }

    public record ResultColumn(String name, Variable variable) {
        public SqlType type() {
            return variable.type();
        }
    }

    /// A literal that is read again at each execution, by `type`'s input function from the token's text.
    ///
    /// @param ordinal its place among the statement's literals
    public record LiftedLiteral(int ordinal, SqlType type) {}

    public record TableLock(TableDescriptor table, LockMode mode) {}
}
