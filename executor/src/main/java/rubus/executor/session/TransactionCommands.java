package rubus.executor.session;

import static rubus.catalog.setting.TransactionSettings.DEFAULT_TRANSACTION_DEFERRABLE;
import static rubus.catalog.setting.TransactionSettings.DEFAULT_TRANSACTION_ISOLATION;
import static rubus.catalog.setting.TransactionSettings.DEFAULT_TRANSACTION_READ_ONLY;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_DEFERRABLE;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_ISOLATION;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_READ_ONLY;
import static rubus.storage.error.SqlState.ACTIVE_SQL_TRANSACTION;
import static rubus.storage.error.SqlState.NO_ACTIVE_SQL_TRANSACTION;

import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Setting;
import rubus.executor.command.relation.ConstraintCommands;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.TransactionControl;
import rubus.executor.syntax.tree.TransactionControl.Begin;
import rubus.executor.syntax.tree.TransactionControl.Commit;
import rubus.executor.syntax.tree.TransactionControl.Modes;
import rubus.executor.syntax.tree.TransactionControl.Release;
import rubus.executor.syntax.tree.TransactionControl.Rollback;
import rubus.executor.syntax.tree.TransactionControl.RollbackTo;
import rubus.executor.syntax.tree.TransactionControl.Savepoint;
import rubus.executor.syntax.tree.TransactionControl.SetModes;
import rubus.executor.syntax.tree.TransactionControl.SetSnapshot;
import rubus.storage.error.Notice;

/// BEGIN, COMMIT, savepoints and the modes of transactions.
record TransactionCommands(SessionContext context, TransactionBlock block) {
    /// Whether the statement is allowed in a failed transaction.
    static boolean leavesFailure(Statement statement) {
        return statement instanceof Commit || statement instanceof Rollback || statement instanceof RollbackTo;
    }

    /// Returns the command tag.
    String run(TransactionControl command) {
        return switch (command) {
            case Begin(Modes modes, boolean start) -> {
                if (block.isExplicit()) {
                    context.notice(
                            Notice.warning(ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress"));
                }
                begin(modes);
                yield start ? "START TRANSACTION" : "BEGIN";
            }
            case Commit(boolean chain) -> end("COMMIT", block.state() != TransactionBlock.State.FAILED, chain);
            case Rollback(boolean chain) -> end("ROLLBACK", false, chain);
            case Savepoint(String name) -> {
                block.requireExplicitBlock("SAVEPOINT");
                block.savepoint(name);
                yield "SAVEPOINT";
            }
            case Release(String name) -> {
                block.requireExplicitBlock("RELEASE SAVEPOINT");
                block.release(name);
                yield "RELEASE";
            }
            case RollbackTo(String name) -> {
                block.requireExplicitBlock("ROLLBACK TO SAVEPOINT");
                block.rollbackTo(name);
                yield "ROLLBACK";
            }
            case SetModes(Modes modes, boolean sessionDefault, boolean local) -> {
                if (sessionDefault) {
                    set(DEFAULT_TRANSACTION_ISOLATION, modes.isolation(), local);
                    set(DEFAULT_TRANSACTION_READ_ONLY, modes.readOnly(), local);
                    set(DEFAULT_TRANSACTION_DEFERRABLE, modes.deferrable(), local);
                } else {
                    context.warnOutsideBlock("SET TRANSACTION");
                    setModes(modes);
                }
                yield "SET";
            }
            case TransactionControl.SetConstraints set -> {
                context.warnOutsideBlock("SET CONSTRAINTS");
                ConstraintCommands.setMode(set, context);
                yield "SET CONSTRAINTS";
            }
            case SetSnapshot(String name) -> {
                context.warnOutsideBlock("SET TRANSACTION");
                block.transaction().importSnapshot(name);
                yield "SET";
            }
        };
    }

    private void begin(Modes modes) {
        block.makeExplicit();
        setModes(modes);
    }

    private String end(String command, boolean commit, boolean chain) {
        if (chain) {
            block.requireExplicitBlock(command + " AND CHAIN");
        } else if (!block.isExplicit()) {
            context.notice(Notice.warning(NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress"));
        }
        Modes chained = chain ? block.modes() : null;
        if (commit) {
            block.commit();
        } else {
            block.rollback();
        }
        if (chained != null) {
            block.startStatement();
            begin(chained);
        }
        return commit ? "COMMIT" : "ROLLBACK";
    }

    void setModes(Modes modes) {
        set(TRANSACTION_ISOLATION, modes.isolation(), true);
        set(TRANSACTION_READ_ONLY, modes.readOnly(), true);
        set(TRANSACTION_DEFERRABLE, modes.deferrable(), true);
    }

    private void set(Setting<?> setting, @Nullable Object value, boolean local) {
        if (value != null) {
            context.settings().set(setting, value.toString(), local);
        }
    }
}
