package rubus.executor.command;

import java.util.LinkedHashSet;
import java.util.Set;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.StoredRelation;
import rubus.storage.transaction.TransactionListener;

/// TRUNCATE, which gives each table new, empty files. The old ones go at commit, so it can be rolled back.
final class TruncateCommand {
    private TruncateCommand() {}

    static void execute(Definition.Truncate statement, CommandContext context) {
        if (context.segment() != FunctionContext.COORDINATOR && context.engine().segmentCount() > 1) {
            throw SqlException.notSupported("TRUNCATE on one of several segments")
                    .hint("Use DELETE, or connect to the coordinator.");
        }
        Targets targets = new Targets(context);
        Set<Relation> relations = new LinkedHashSet<>();
        for (QualifiedName name : statement.tables()) {
            Relation relation = targets.require(name, LockMode.ACCESS_EXCLUSIVE, true);
            if (relation.kind() != RelationKind.TABLE) {
                throw Targets.wrongKind(relation, "a table");
            }
            relations.add(relation);
        }
        CatalogEditor editor = new CatalogEditor(context);
        for (Relation relation : relations) {
            TableDescriptor table = targets.changeable(relation, "TRUNCATE");
            if (statement.restartIdentity()) {
                new Dependencies(context)
                        .sequencesOwnedBy(ObjectAddress.ofRelation(table.oid()))
                        .forEach(new SequenceCommands(context)::restart);
            }
            StoredRelation empty = editor.alter(table, table.definition().withNewFiles(editor::newOid))
                    .storage();
            empty.create(context.transaction());
            context.transaction().addListener(new TransactionListener() {
                @Override
                public void committed() {
                    empty.shards(FunctionContext.COORDINATOR)
                            .forEach(shard -> shard.table().spec().activity().setRows(0, 0));
                }
            });
        }
    }
}
