package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.lock.LockMode.SHARE_UPDATE_EXCLUSIVE;

import java.util.List;
import java.util.function.UnaryOperator;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Comments;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.GeneratedNames;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.relation.IndexBuilder;
import rubus.storage.relation.IndexSpec.State;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Snapshot;

/// Builds, replaces and drops one table's indexes while others read and write it.
///
/// Each step is a transaction of its own, and the next waits for those who may not have seen it. A failure or a crash
/// between steps leaves an index that is not valid, which no query reads and DROP INDEX removes. A session lock keeps
/// other changes to the table out until [#close].
public final class ConcurrentIndexes implements AutoCloseable {
    private final CommandContext context;
    private final Backend backend;
    private final int tableOid;
    private final LockTag lock;

    /// The caller holds SHARE UPDATE EXCLUSIVE on the table, outside a transaction block.
    public ConcurrentIndexes(TableDescriptor table, CommandContext context) {
        this.context = context;
        this.backend = context.transaction().backend();
        this.tableOid = table.oid();
        this.lock = table.lockTag();
        backend.lockForSession(lock, SHARE_UPDATE_EXCLUSIVE);
    }

    public void create(IndexDescriptor index) {
        step(table -> table.withIndex(index.withState(State.DECLARED)), LockMode.SHARE);
        try (Snapshot snapshot = context.transaction().latestSnapshot()) {
            long entries = new TableContents(context).builder(table(), index).buildFrom(snapshot);
            new CatalogEditor(context).recordBuild(table(), index, new IndexBuilder.Report(entries, false));
        }
        step(table -> table.withIndex(index.withState(State.READY)), LockMode.SHARE);
        long listsAllFrom;
        try (Snapshot snapshot = context.transaction().latestSnapshot()) {
            new TableContents(context).builder(table(), index).catchUp(snapshot);
            listsAllFrom = snapshot.xmax();
        }
        // Rows deleted before that snapshot have no entries, so whoever may still see them must end first.
        context.commitAndBegin();
        context.transaction().waitForOlderSnapshots(listsAllFrom - 1);
        alter(table -> table.withIndex(index.withState(State.VALID)));
    }

    /// Builds a twin of the index, gives it the index's name and constraint, and drops the old one.
    public void replace(IndexDescriptor old) {

        int oid = new CatalogEditor(context).newOid();
        create(old.twin(oid, freeName(old, "ccnew")).withPrimary(false));
        IndexDescriptor successor = old.twin(oid, old.name()).withClustered(old.clustered());
        IndexDescriptor retired = old.withName(freeName(old, "ccold"))
                .withPrimary(false)
                .withClustered(false)
                .withState(old.isValid() ? State.READY : old.state());
        ConstraintDescriptor constraint = table().definition().constraintOf(old);
        List<ForeignKey> references = table().references().stream()
                .filter(key -> key.parentIndex() == old.oid())
                .toList();
        Comments comments = new Comments(context);
        comments.set(ObjectAddress.ofRelation(oid), comments.get(ObjectAddress.ofRelation(old.oid())));
        alter(table -> {
            TableDefinition handedOver = constraint == null
                    ? table
                    : table.withConstraint(new ConstraintDescriptor.Key(constraint.oid(), constraint.name(), oid));
            return handedOver.withIndex(retired);
        });
        alter(table -> table.withIndex(successor)
                .withOrigin(oid, table.partitioning().originOf(old.oid()))
                .withOrigin(old.oid(), 0));
        for (ForeignKey key : references) {
            TableDescriptor child =
                    requireNonNull(context.catalog().table(key.child().table(), SHARE_UPDATE_EXCLUSIVE));
            new CatalogEditor(context)
                    .alter(
                            child,
                            child.definition()
                                    .withConstraint(((ForeignKey) requireNonNull(
                                                    child.definition().constraint(key.oid())))
                                            .withParentIndex(oid)));
        }
        drop(retired);
    }

    public void drop(IndexDescriptor index) {
        if (index.state() != State.DECLARED) {
            step(table -> table.withIndex(index.withState(State.READY)), LockMode.ACCESS_EXCLUSIVE);
        }
        backend.manager().promoteSerializableReads(tableOid);
        step(table -> table.withIndex(index.withState(State.DECLARED)), LockMode.ACCESS_EXCLUSIVE);
        alter(table -> table.withoutIndex(index.oid()));
    }

    @Override
    public void close() {
        backend.unlockForSession(lock, SHARE_UPDATE_EXCLUSIVE);
    }

    /// Commits a change, and waits for the transactions that hold a lock which conflicts with `awaited`.
    private void step(UnaryOperator<TableDefinition> change, LockMode awaited) {
        alter(change);
        context.commitAndBegin();
        context.transaction().waitForLockers(lock, awaited);
    }

    private void alter(UnaryOperator<TableDefinition> change) {
        TableDescriptor table = table();
        new CatalogEditor(context).alter(table, change.apply(table.definition()));
    }

    private TableDescriptor table() {
        return requireNonNull(context.catalog().table(tableOid, SHARE_UPDATE_EXCLUSIVE));
    }

    private String freeName(IndexDescriptor index, String label) {
        return GeneratedNames.choose(
                index.name(),
                List.of(),
                label,
                name -> new CatalogEditor(context).claimName(table().namespace(), name));
    }
}
