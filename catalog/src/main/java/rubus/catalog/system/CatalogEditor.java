package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ColumnStatistics;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.relation.Distribution;
import rubus.storage.relation.IndexBuilder;
import rubus.storage.relation.Shard;
import rubus.storage.transaction.Durability;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;

/// Changes the definitions of tables and indexes, in a session's transaction. The session sees each change at once.
///
/// A change is described by a new [TableDefinition], made from the current one. The caller holds the lock on the table
/// that its statement needs, and has checked that the change makes sense.
public final class CatalogEditor {
    private final FunctionContext session;
    private final SessionCatalog catalog;
    private final DatabaseCatalog database;

    public CatalogEditor(FunctionContext session) {
        this.session = session;
        this.catalog = SessionCatalog.of(session);
        this.database = catalog.shared();
    }

    /// A new OID or file node.
    public int newOid() {
        return session.transaction().manager().nextOid();
    }

    /// Whether a name is free for a relation. If so, no other transaction can take it until this one ends, and one
    /// that tries waits to see whether it has to.
    public boolean claimName(Namespace namespace, String name) {
        if (catalog.relation(namespace.name(), name) != null) {
            return false;
        }
        LockTag tag = NameLocks.tag(catalog, CatalogTables.CLASS, namespace.oid() + "." + name);
        return NameLocks.claim(session.transaction(), tag, () -> catalog.relation(namespace.name(), name) == null);
    }

    /// Creates an empty table with its indexes, and a TOAST table if it needs one. It is locked in every way.
    public TableDescriptor create(TableDefinition definition) {
        try (var _ = waiverFor(definition)) {
            Transaction transaction = session.transaction();
            transaction.lock(catalog.lockTag(definition.oid()), LockMode.ACCESS_EXCLUSIVE);
            TableDefinition table = withDependents(definition);
            transaction.addListener(new TransactionListener() {
                @Override
                public void aborted() {
                    database.storage().forget(table);
                }
            });
            write(null, table);

            TableDescriptor created = describe(table.oid());
            if (created.hasStorage()) {
                created.storage().create(transaction);
            }
            return created;
        }
    }

    /// Replaces a table's definition. Files that the new one does not name are removed at commit, and can be read
    /// through `table` until then. Those that only the new one names are for the caller to create and fill, and
    /// their figures start again. A table's own files can change only [with all the
    /// others][TableDefinition#withNewFiles].
    ///
    /// If the table has come to need a TOAST table or a side table, it is given one.
    public TableDescriptor alter(TableDescriptor table, TableDefinition definition) {
        try (var _ = waiverFor(definition)) {
            return replace(table, definition);
        }
    }

    private TableDescriptor replace(TableDescriptor table, TableDefinition definition) {
        Transaction transaction = session.transaction();
        TableDefinition before = table.definition();
        if (!table.hasStorage()) {
            write(before, definition);
            return describe(table.oid());
        }
        TableDefinition after = withDependents(
                ColumnLists.follow(before, definition, database.builtIns().accessMethod(definition.accessMethod())));
        boolean keepsFiles = after.fileNode() == before.fileNode();
        lockDependents(before, keepsFiles ? LockMode.ACCESS_SHARE : LockMode.ACCESS_EXCLUSIVE);
        write(before, after);
        TableDescriptor altered = describe(table.oid());
        if (!keepsFiles) {
            table.storage().drop(transaction);
            return altered;
        }
        for (IndexDescriptor index : before.indexes()) {
            IndexDescriptor successor = after.index(index.oid());
            if (successor == null || successor.fileNode() != index.fileNode()) {
                table.storage().dropIndex(transaction, table.storage().index(index.oid()));
            }
        }
        if (before.toast() == null && after.toast() != null) {
            requireNonNull(altered.storage().toast()).create(transaction);
        }
        altered.storage().sides().stream()
                .filter(side -> before.sides().stream()
                        .noneMatch(old -> old.oid() == side.spec().oid()))
                .forEach(side -> side.create(transaction));
        return altered;
    }

    /// Creates a sequence.
    public void createSequence(TableDefinition sequence, long firstValue) {
        try (var _ = waiverFor(sequence)) {
            session.transaction().lock(catalog.lockTag(sequence.oid()), LockMode.ACCESS_EXCLUSIVE);
            write(null, sequence);
            database.sequences().create(session.transaction(), sequence, firstValue, false);
        }
    }

    /// Gives a sequence a new definition in a new file, so that a rollback restores its state too.
    ///
    /// @param isUsed whether `value` counts as handed out
    public void restartSequence(TableDescriptor old, SequenceDefinition declared, long value, boolean isUsed) {
        TableDefinition sequence = old.definition().withSequence(declared, newOid());
        session.transaction().lock(old.lockTag(), LockMode.ACCESS_EXCLUSIVE);
        write(old.definition(), sequence);
        database.sequences().drop(session.transaction(), old.definition());
        database.sequences().create(session.transaction(), sequence, value, isUsed);
    }

    /// Ties a sequence to a column, or to none.
    public void setSequenceOwner(TableDescriptor sequence, SequenceDefinition.@Nullable Owner owner) {
        TableDefinition before = sequence.definition();
        try (var _ = waiverFor(before)) {
            write(before, before.withSequence(requireNonNull(before.sequence()).withOwner(owner), before.fileNode()));
        }
    }

    /// Changes what concerns neither the rows nor the files of a relation of any kind, such as its name or its schema.
    public void relabel(TableDescriptor relation, TableDefinition definition) {
        write(relation.definition(), definition);
    }

    /// Drops a sequence, or a table with its indexes and its TOAST table.
    public void drop(TableDescriptor table) {
        try (var _ = waiverFor(table.definition())) {
            remove(table);
        }
    }

    private void remove(TableDescriptor table) {
        Transaction transaction = session.transaction();
        if (table.kind() == RelationKind.SEQUENCE) {
            write(table.definition(), null);
            database.sequences().drop(transaction, table.definition());
            return;
        }
        lockDependents(table.definition(), LockMode.ACCESS_EXCLUSIVE);
        write(table.definition(), null);
        if (!table.hasStorage()) {
            return;
        }
        table.storage().drop(transaction);
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                database.storage().forget(table.definition());
            }
        });
    }

    /// Records what the build of an index has found, which decides from when on queries may use it.
    public void recordBuild(TableDescriptor table, IndexDescriptor index, IndexBuilder.Report report) {
        for (Shard shard : table.storage().shards(RelationFile.COORDINATOR)) {
            int pages = shard.tree(table.storage().index(index.oid())).file().blockCount();
            double rows = (double) report.entries() / session.engine().segmentCount();
            updateFigures(table, index.oid(), shard.segment(), figures -> figures.withSize(pages, rows, 0));
        }
        if (report.omittedOldVersions()) {
            SystemRow row = new SystemRow(CatalogTables.INDEX)
                    .set("indexrelid", index.oid())
                    .set("indcheckxmin", true);
            database.store().update(session.transaction(), row, List.of("indcheckxmin"));
            changed(table.definition(), Set.of(table.oid()));
        }
    }

    /// The figures of a table, TOAST table or index by [segment][Shard#segment].
    public Map<Integer, RelationFigures> figures(int relation) {
        try (Snapshot snapshot = session.transaction().latestSnapshot()) {
            return database.figures().read(relation, snapshot);
        }
    }

    /// Changes one [segment's][Shard#segment] figures for a table or one of its indexes, and so the coordinator's
    /// totals. It needs no transaction id, and an abort does not undo it.
    public void updateFigures(TableDescriptor table, int relation, int segment, UnaryOperator<RelationFigures> change) {
        int copies = table.distribution().equals(Distribution.REPLICATED)
                ? session.engine().segmentCount()
                : 1;
        database.figures().overwrite(session.transaction(), relation, segment, copies, change);
        changed(table.definition(), Set.of(table.oid()));
    }

    /// Replaces what is known about the values in a column.
    public void storeStatistics(TableDescriptor table, ColumnDescriptor column, ColumnStatistics statistics) {
        new DefinitionWriter(database, session.transaction()).deleteStatistics(table.oid(), column.number());
        database.store().insert(session.transaction(), List.of(StatisticsRows.of(table.oid(), column, statistics)));
        changed(table.definition(), Set.of(table.oid()));
    }

    /// Brings `datfrozenxid` up to date after tables have been vacuumed, and lets the commit log shrink to match.
    public void advanceDatabaseAge() {
        DatabaseAges.advance(database.store(), session.transaction());
    }

    private void write(@Nullable TableDefinition before, @Nullable TableDefinition after) {
        if (after != null) {
            new TypeEditor(session).checkColumns(before, after);
        }
        List<Relation> oldRelations =
                before == null ? List.of() : before.relations().toList();
        List<Relation> newRelations =
                after == null ? List.of() : after.relations().toList();
        Set<RelationName> kept = oldRelations.stream().map(RelationName::of).collect(Collectors.toSet());
        Set<RelationName> seen = new HashSet<>();
        for (Relation relation : newRelations) {
            RelationName name = RelationName.of(relation);
            boolean isOurs = kept.contains(name) || relation.namespace().equals(Namespace.TOAST);
            if (!seen.add(name) || !(isOurs || claimName(relation.namespace(), relation.name()))) {
                throw Catalog.duplicateRelation(relation.name());
            }
        }
        changed(
                requireNonNull(before != null ? before : after),
                Stream.concat(oldRelations.stream(), newRelations.stream())
                        .map(Relation::oid)
                        .collect(Collectors.toSet()));
        new DefinitionWriter(database, session.transaction()).write(before, after);
        if (before == null) {
            Relation created = newRelations.getFirst();
            new PrivilegeEditor(session)
                    .applyDefaults(created.kind().securable(), created.oid(), created.owner(), created.namespace());
        }
        List<ForeignKey> oldKeys = before == null ? List.of() : before.constraints(ForeignKey.class);
        List<ForeignKey> newKeys = after == null ? List.of() : after.constraints(ForeignKey.class);
        for (ForeignKey key : oldKeys) {
            if (after == null || after.constraint(key.oid()) == null) {
                session.transaction().lock(catalog.lockTag(key.parent().table()), LockMode.ACCESS_EXCLUSIVE);
            }
            if (!newKeys.contains(key)
                    || (before != null
                            && after != null
                            && !before.partitioning().equals(after.partitioning()))) {
                changed(Set.of(key.parent().table()));
            }
        }
        newKeys.stream()
                .filter(key -> before == null || before.constraint(key.oid()) == null)
                .forEach(this::announce);
        if (after != null
                && !after.triggers().isEmpty()
                && (before == null || before.triggers().isEmpty())) {
            markAsHavingTriggers(after.oid());
        }
        int oldParent = before == null ? 0 : before.partitioning().parent();
        int newParent = after == null ? 0 : after.partitioning().parent();
        if (oldParent != newParent) {
            announcePartition(requireNonNull(newParent == 0 ? before : after), newParent != 0);
        }
    }

    private void announcePartition(TableDefinition partition, boolean isAttached) {
        int parent = partition.partitioning().parent();
        session.transaction().lock(catalog.lockTag(parent), LockMode.ACCESS_EXCLUSIVE);
        changed(Set.of(parent));
        PartitionRows.announce(partition, isAttached, database.store(), session.transaction());
    }

    /// Lets the parent's descriptor list a new key. PostgreSQL enforces one with triggers, so its clients look for
    /// foreign keys only on tables that have had some.
    private void announce(ForeignKey key) {
        changed(Set.of(key.parent().table()));
        List.of(key.child().table(), key.parent().table()).forEach(this::markAsHavingTriggers);
    }

    private void markAsHavingTriggers(int table) {
        SystemRow row = new SystemRow(CatalogTables.CLASS).set("oid", table).set("relhastriggers", true);
        database.store().update(session.transaction(), row, List.of("relhastriggers"));
    }

    /// A temporary relation does not outlive a crash, so neither need its definition.
    private Durability.Waiver waiverFor(TableDefinition relation) {
        return session.transaction()
                .durability()
                .waiveIf(relation.relation().namespace().isTemporary());
    }

    /// Notes an edit of a relation, and of those that belong to it.
    private void changed(TableDefinition relation, Set<Integer> oids) {
        boolean isPrivate = relation.relation().namespace().oid() == catalog.temporarySchema();
        catalog.edits().add(session.transaction(), oids, isPrivate);
    }

    private void changed(Set<Integer> oids) {
        catalog.edits().add(session.transaction(), oids);
    }

    /// A TOAST table or side table can be read and vacuumed under a lock of its own.
    private void lockDependents(TableDefinition table, LockMode mode) {
        table.withDependents().skip(1).forEach(each -> session.transaction().lock(catalog.lockTag(each.oid()), mode));
    }

    private TableDefinition withDependents(TableDefinition table) {
        if (table.accessMethod() == 0) {
            return table;
        }
        database.storage().check(table);
        return SideTables.complete(withToastIfNeeded(table), database.builtIns(), this::newOid);
    }

    private TableDefinition withToastIfNeeded(TableDefinition table) {
        if (table.toast() != null
                || table.partitioning().key() != null
                || table.relation().kind().isDependent()
                || !database.storage().needsToast(table)) {
            return table;
        }
        TableDefinition toast =
                ToastTables.define(table, database.builtIns().heap().oid(), newOid(), newOid());
        return table.withToast(toast).withAllOptions(table.options());
    }

    private TableDescriptor describe(int oid) {
        return requireNonNull(catalog.describe(oid));
    }
}
