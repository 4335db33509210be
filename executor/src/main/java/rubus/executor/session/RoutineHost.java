package rubus.executor.session;

import static rubus.storage.error.SqlState.INVALID_TRANSACTION_TERMINATION;

import rubus.executor.routine.frame.Host;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Portals;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.tree.TransactionControl;
import rubus.storage.error.SqlException;
import rubus.storage.sort.Workspace;

/// The session, as the routines that it runs see it.
record RoutineHost(SessionContext context) implements Host {
    /// No statement can name it.
    private static final String SAVEPOINT = "";

    @Override
    public Plans plans() {
        return context.plans();
    }

    @Override
    public Portals portals() {
        return context.portals();
    }

    @Override
    public Workspace newWorkspace() {
        return context.newWorkspace();
    }

    @Override
    public Result command(Source source, Arguments arguments) {
        Result result = new Commands(context, plans()).run(source, arguments);
        context.block().applySettings();
        return result;
    }

    @Override
    public Subtransaction beginSubtransaction() {
        TransactionBlock block = context.block();
        block.savepoint(SAVEPOINT);
        return new Subtransaction() {
            @Override
            public void commit() {
                block.endCommand();
                block.release(SAVEPOINT);
            }

            @Override
            public void abort() {
                block.undoAndRelease(SAVEPOINT);
            }
        };
    }

    @Override
    public void endTransaction(boolean commit, boolean chain) {
        TransactionBlock block = context.block();
        if (block.hasSavepoint()) {
            throw new SqlException(
                    INVALID_TRANSACTION_TERMINATION,
                    "cannot " + (commit ? "commit" : "roll back") + " while a subtransaction is active");
        }
        TransactionControl.Modes modes = block.modes();
        block.endAndBegin(commit);
        if (chain) {
            new TransactionCommands(context, block).setModes(modes);
        }
    }
}
