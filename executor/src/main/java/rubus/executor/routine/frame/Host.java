package rubus.executor.routine.frame;

import rubus.executor.command.common.CommandContext;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Portals;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.storage.sort.Workspace;

/// What routines need of their session besides its [CommandContext].
public interface Host {
    /// A savepoint that has no name.
    interface Subtransaction {
        void commit();

        void abort();
    }

    CommandContext context();

    Plans plans();

    Portals portals();

    /// Room for rows that outlive the statement which made them.
    Workspace newWorkspace();

    /// Runs a statement that is neither a query nor a write.
    Result command(Source source, Arguments arguments);

    Subtransaction beginSubtransaction();

    /// Commits or rolls back, and starts another transaction. Fails inside a subtransaction.
    void endTransaction(boolean commit, boolean chain);
}
