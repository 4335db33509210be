package rubus.executor.command;

import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.executor.syntax.tree.Maintenance;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// LOCK TABLE.
public final class LockCommand {
    private LockCommand() {}

    /// Takes the locks, and returns the command tag.
    public static String execute(Maintenance.Lock statement, CommandContext context) {
        LockMode mode = LockMode.valueOf(statement.level().name());
        for (QualifiedName name : statement.tables()) {
            Relation relation = new Targets(context).require(name, mode, !statement.nowait());
            if (relation.kind() != RelationKind.TABLE && relation.kind() != RelationKind.VIEW) {
                throw new SqlException(WRONG_OBJECT_TYPE, "cannot lock relation \"" + relation.name() + "\"")
                        .detail(relation.kind().notSupportedDetail());
            }
        }
        return "LOCK TABLE";
    }
}
