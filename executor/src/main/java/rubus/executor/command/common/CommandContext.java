package rubus.executor.command.common;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.executor.syntax.tree.Definition;

/// What a command may ask of the session that runs it. A `command` argument is the name that an error gives it.
public interface CommandContext extends FunctionContext {

    /// Fails unless the statement is alone in its transaction, which will then be committed as soon as it is done.
    void requireOutsideBlock(String command);

    /// The session's temporary schema, which is made if need be.
    Namespace temporarySchema();

    /// Takes note of the `ON COMMIT` clause of a new table, which has to be a temporary one.
    void atEachCommit(Relation table, Definition.OnCommit action);

    /// Whether other statements may share the transaction.
    boolean isInBlock();

    /// Commits and starts another transaction, in a statement that is not [in a block][#isInBlock].
    void commitAndBegin();

    /// Fails if one of the session's own cursors is still reading the table, or a deferred check of its rows is still
    /// to be made. No lock can prevent either.
    void requireNotInUse(int table, String tableName, String command);
}
