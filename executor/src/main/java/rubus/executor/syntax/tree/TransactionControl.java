package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement that begins, ends or configures a transaction.
public sealed interface TransactionControl extends Statement {
    /// BEGIN.
    ///
    /// @param start whether it was spelled START TRANSACTION, which is then its command tag
    record Begin(Modes modes, boolean start) implements TransactionControl {}

    /// COMMIT or END.
    record Commit(boolean chain) implements TransactionControl {}

    /// ROLLBACK or ABORT.
    record Rollback(boolean chain) implements TransactionControl {}

    record Savepoint(String name) implements TransactionControl {}

    record Release(String name) implements TransactionControl {}

    record RollbackTo(String name) implements TransactionControl {}

    /// SET TRANSACTION, or SET SESSION CHARACTERISTICS AS TRANSACTION when `sessionDefault`.
    record SetModes(Modes modes, boolean sessionDefault, boolean local) implements TransactionControl {}

    record SetSnapshot(String snapshot) implements TransactionControl {}

    /// SET CONSTRAINTS.
    ///
    /// @param names empty for ALL
    record SetConstraints(List<QualifiedName> names, boolean deferred) implements TransactionControl {}

    /// Each part is null when the statement leaves it alone.
    ///
    /// @param isolation as the setting `transaction_isolation` spells it: `repeatable read`
    record Modes(
            @Nullable String isolation,
            @Nullable Boolean readOnly,
            @Nullable Boolean deferrable) {}
}
