package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.DistributionRules;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriterLock;

/// CREATE INDEX.
public final class CreateIndexCommand {
    private static final Set<String> OTHER_METHODS = Set.of("hash", "gist", "gin", "spgist", "brin", "bitmap");

    private final CommandContext context;
    private final CatalogEditor editor;
    private final Targets targets;

    public CreateIndexCommand(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
    }

    public void create(Definition.CreateIndex statement) {
        if (statement.concurrently()) {
            context.requireOutsideBlock("CREATE INDEX CONCURRENTLY");
        }
        TableDescriptor table =
                table(statement.table(), statement.concurrently() ? LockMode.SHARE_UPDATE_EXCLUSIVE : LockMode.SHARE);
        WriterLock lock = table.storage().writerLock();
        if (!statement.concurrently() && table.indexes().isEmpty() && lock != null) {
            // The first index may bring a side table, which only one of two such builds can make.
            lock.acquire(context.transaction(), RowLockMode.UPDATE, WaitPolicy.WAIT);
            table = requireNonNull(context.catalog().describe(table.oid()));
        }
        IndexDescriptor index = describe(statement, table);
        if (index == null) {
            return;
        }
        if (statement.concurrently() && table.isPartitioned()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot create index on partitioned table \"" + table.name() + "\" concurrently");
        }
        if (statement.concurrently()) {
            new DistributionRules(context.engine().segmentCount())
                    .check(table.definition(), table.definition().distribution(), index);
            try (ConcurrentIndexes steps = new ConcurrentIndexes(table, context)) {
                steps.create(index);
            }
        } else {
            new TableContents(context).addIndex(table, table.definition().withIndex(index), index);
            if (statement.table().only()) {
                new PartitionCommands(context).awaitCopies(table);
            } else {
                new Inheritance(context, LockMode.SHARE).spread(table.oid());
            }
        }
    }

    /// Finds and locks the table to be indexed.
    TableDescriptor table(QualifiedName name, LockMode mode) {
        Relation relation = targets.require(name, mode, true);
        if (relation.kind() == RelationKind.INDEX) {
            throw new SqlException(WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is an index");
        }
        if (relation.kind() == RelationKind.SEQUENCE || relation.kind() == RelationKind.VIEW) {
            throw new SqlException(WRONG_OBJECT_TYPE, "cannot create index on relation \"" + relation.name() + '"')
                    .detail(relation.kind().notSupportedDetail());
        }
        TableDescriptor table = targets.changeable(relation, "CREATE INDEX");
        targets.requireCreate(table.namespace());
        return table;
    }

    /// The index that the statement asks for, or null if it exists and that is no error.
    @Nullable
    IndexDescriptor describe(Definition.CreateIndex statement, TableDescriptor table) {
        checkMethod(Objects.requireNonNullElse(statement.accessMethod(), IndexDescriptor.ACCESS_METHOD));

        IndexDescriptor index = new NewIndexes(context).describe(table, statement);
        if (!editor.claimName(table.namespace(), index.name())) {
            targets.failOrSkip(Catalog.duplicateRelation(index.name()), statement.ifNotExists());
            return null;
        }
        return index;
    }

    private static void checkMethod(String method) {
        if (OTHER_METHODS.contains(method)) {
            throw SqlException.notSupported("index access method \"" + method + "\"");
        }
        if (!method.equals(IndexDescriptor.ACCESS_METHOD)) {
            throw new SqlException(UNDEFINED_OBJECT, "access method \"" + method + "\" does not exist");
        }
    }
}
