package rubus.executor.maintenance;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.TableActivity;

/// Finds the tables to work on. None is locked, since a command that visits several locks one at a time.
final class Tables {
    private Tables() {}

    /// The tables and TOAST tables of the database that have files.
    static List<Relation> stored(FunctionContext context) {
        return context.catalog().relations().stream()
                .filter(relation -> relation.kind() != RelationKind.INDEX && relation.kind() != RelationKind.SEQUENCE)
                .flatMap(relation -> Stream.ofNullable(context.catalog().definition(relation.oid())))
                .filter(table -> table.fileNode() != 0)
                .map(TableDefinition::relation)
                .toList();
    }

    static Relation find(QualifiedName name, FunctionContext context) {
        context.catalog().checkDatabase(name.database(), name.toString());
        if (name.schema() != null) {
            context.catalog().requireNamespace(name.schema());
            context.catalog().requireUsage(name.schema());
        }
        Relation relation = context.catalog().relation(name.schema(), name.name());
        if (relation == null) {
            throw new SqlException(UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
        }
        return relation;
    }

    static TableDescriptor lock(QualifiedName name, LockMode mode, CommandContext context) {
        Relation relation = new Targets(context).require(name, mode, true);
        if (relation.kind() == RelationKind.INDEX
                || relation.kind() == RelationKind.COMPOSITE_TYPE
                || relation.kind() == RelationKind.VIEW
                || relation.kind() == RelationKind.SEQUENCE) {
            throw new SqlException(
                    WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is not a table or materialized view");
        }
        return requireNonNull(context.catalog().describe(relation.oid()));
    }

    /// The table whose TOAST table this is, if it is one. Its name ends in the owner's OID.
    static @Nullable TableDefinition toastOwner(TableDescriptor table, FunctionContext context) {
        if (table.kind() != RelationKind.TOAST) {
            return null;
        }
        String digits = table.name().substring(table.name().lastIndexOf('_') + 1);
        return context.catalog().definition(Integer.parseUnsignedInt(digits));
    }

    /// One counter, over the segments that a connection reads.
    static long count(TableDescriptor table, int connection, TableActivity.Counter counter) {
        return table.storage().shardsToRead(connection).stream()
                .mapToLong(shard -> shard.table().spec().activity().get(counter))
                .sum();
    }

    static boolean tryLock(Relation relation, LockMode mode, FunctionContext context) {
        TableDescriptor table = context.catalog().describe(relation.oid());
        return table == null || context.transaction().tryLock(table.lockTag(), mode);
    }
}
