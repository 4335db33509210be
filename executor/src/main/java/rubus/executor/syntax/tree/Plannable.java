package rubus.executor.syntax.tree;

import org.jspecify.annotations.Nullable;

/// A statement that is analyzed and planned, as opposed to a utility command.
public sealed interface Plannable extends Statement permits Query, Modification {
    /// The query or write inside a command that may use the command's parameters, if there is one.
    static @Nullable Plannable within(Statement command) {
        return switch (command) {
            case Plannable statement -> statement;
            case PortalCommand.Declare declare -> declare.query();
            case Definition.CreateTableAs create -> create.query();
            case Definition.CreateMaterializedView create -> create.contents().query();
            case Explain explain -> within(explain.statement());
            default -> null;
        };
    }
}
