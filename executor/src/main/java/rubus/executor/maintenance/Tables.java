package rubus.executor.maintenance;

import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// Finds the tables to work on. None is locked, since a command that visits several locks one at a time.
final class Tables {
    private Tables() {}

    /// The tables and TOAST tables of the database that have files.
    static List<Relation> stored(FunctionContext context) {
        return context.catalog().relations().stream()
                .filter(relation -> relation.kind() != RelationKind.INDEX)
                .flatMap(relation -> Stream.ofNullable(context.catalog().definition(relation.oid())))
                .filter(table -> table.fileNode() != 0)
                .map(TableDefinition::relation)
                .toList();
    }

    static Relation find(QualifiedName name, FunctionContext context) {
        context.catalog().checkDatabase(name.database(), name.toString());
        if (name.schema() != null) {
            context.catalog().requireNamespace(name.schema());
        }
        Relation relation = context.catalog().relation(name.schema(), name.name());
        if (relation == null) {
            throw new SqlException(UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
        }
        return relation;
    }

    static TableDescriptor lock(QualifiedName name, LockMode mode, FunctionContext context) {
        context.catalog().checkDatabase(name.database(), name.toString());
        return context.catalog().table(name.schema(), name.name(), mode);
    }

    static boolean tryLock(Relation relation, LockMode mode, FunctionContext context) {
        TableDescriptor table = context.catalog().describe(relation.oid());
        return table == null || context.transaction().tryLock(table.lockTag(), mode);
    }
}
