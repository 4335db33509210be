package rubus.catalog.system;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Membership;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.storage.error.SqlException;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Transaction;

/// Changes roles and memberships, in a session's transaction. The caller has checked that it may.
///
/// Transactions that change roles take turns, so two of them cannot each add half of a circle of memberships.
public final class RoleEditor {
    private final Transaction transaction;
    private final SessionCatalog catalog;
    private final CatalogStore store;

    /// Waits for its turn, after which the session sees what the others did.
    public RoleEditor(FunctionContext session) {
        this.transaction = session.transaction();
        this.catalog = SessionCatalog.of(session);
        this.store = catalog.shared().store();
        transaction.lock(tag(0), LockMode.EXCLUSIVE);
    }

    /// Keeps a role from being dropped until the transaction ends, because an object is about to mention it.
    public static Role pin(FunctionContext session, int oid) {
        if (!Relation.isBuiltIn(oid)) {
            session.transaction().lock(tag(oid), LockMode.ACCESS_SHARE);
        }
        Role role = session.catalog().role(oid);
        if (role == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "role " + Integer.toUnsignedString(oid) + " was concurrently dropped");
        }
        return role;
    }

    /// Waits for the transactions that have [pinned][#pin] a role.
    public void lockToDrop(Role role) {
        transaction.lock(tag(role.oid()), LockMode.ACCESS_EXCLUSIVE);
    }

    public void create(Role role) {
        store.insert(transaction, List.of(AccessTables.row(role)));
        catalog.changeSharedObjects();
    }

    public void replace(Role role) {
        store.update(
                transaction,
                AccessTables.row(role),
                CatalogTables.ROLE.columns().stream()
                        .skip(1)
                        .map(SystemRelation.Column::name)
                        .toList());
        catalog.changeSharedObjects();
    }

    /// Drops a role that no object mentions, with its memberships and settings.
    public void drop(Role role) {
        catalog.access()
                .roles()
                .memberships()
                .filter(each -> each.role() == role.oid() || each.member() == role.oid())
                .forEach(this::remove);
        new StoredSettings(store, transaction).forget("setrole", role.oid());
        store.delete(transaction, AccessTables.row(role));
        catalog.changeSharedObjects();
    }

    public void add(Membership membership) {
        store.insert(transaction, List.of(AccessTables.row(membership)));
        catalog.changeSharedObjects();
    }

    public void remove(Membership membership) {
        store.delete(transaction, AccessTables.row(membership));
        catalog.changeSharedObjects();
    }

    private static LockTag tag(int role) {
        return new LockTag.CatalogObject(RelationFile.SHARED_DATABASE, CatalogTables.ROLE.oid(), role);
    }
}
