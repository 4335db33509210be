package rubus.catalog.system;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.privilege.Acl;
import rubus.catalog.privilege.Securable;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// What ALTER DEFAULT PRIVILEGES has said. The list for any schema replaces the usual one for new objects, and the list
/// for one schema is added to that.
public final class DefaultPrivileges {
    public static final int ANY_SCHEMA = 0;

    private final CatalogStore store;
    private final Transaction transaction;
    private final SessionCatalog catalog;

    public DefaultPrivileges(FunctionContext session) {
        this.catalog = SessionCatalog.of(session);
        this.store = catalog.shared().store();
        this.transaction = session.transaction();
    }

    public void change(int owner, int namespace, Securable kind, UnaryOperator<Acl> change) {
        lock();
        SystemRow old = row(owner, namespace, kind);
        Acl acl = change.apply(get(owner, namespace, kind)).sorted();
        if (old != null) {
            store.delete(transaction, old);
        }
        if (!acl.equals(usual(owner, namespace, kind))) {
            store.insert(
                    transaction,
                    List.of(new SystemRow(AccessTables.DEFAULT_PRIVILEGES)
                            .set(
                                    "oid",
                                    old != null
                                            ? old.getInt("oid")
                                            : transaction.manager().nextOid())
                            .set("defaclrole", owner)
                            .set("defaclnamespace", namespace)
                            .set("defaclobjtype", kind.defaultsLetter())
                            .set("defaclacl", acl.items())));
        }
    }

    /// Removes the defaults for a role's objects, and the role from the defaults of others.
    public void forgetRole(int role) {
        lock();
        for (SystemRow row : all()) {
            int owner = row.getInt("defaclrole");
            if (owner == role) {
                store.delete(transaction, row);
            } else if (AccessTables.acl(row, "defaclacl").mentions(role)) {
                change(
                        owner,
                        row.getInt("defaclnamespace"),
                        kindOf(row),
                        acl -> acl.withoutRole(role, owner, (member, other) -> member == other));
            }
        }
    }

    void forgetSchema(int namespace) {
        all().stream()
                .filter(row -> row.getInt("defaclnamespace") == namespace)
                .forEach(row -> store.delete(transaction, row));
    }

    Acl get(int owner, int namespace, Securable kind) {
        SystemRow row = row(owner, namespace, kind);
        return row == null ? usual(owner, namespace, kind) : AccessTables.acl(row, "defaclacl");
    }

    static Securable kindOf(SystemRow row) {
        return Arrays.stream(Securable.values())
                .filter(kind -> kind.defaultsLetter() == row.getChar("defaclobjtype"))
                .findFirst()
                .orElseThrow();
    }

    private void lock() {
        transaction.lock(NameLocks.tag(catalog, AccessTables.DEFAULT_PRIVILEGES, ""), LockMode.EXCLUSIVE);
    }

    private List<SystemRow> all() {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return store.all(AccessTables.DEFAULT_PRIVILEGES, snapshot);
        }
    }

    private @Nullable SystemRow row(int owner, int namespace, Securable kind) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return store.row(
                    AccessTables.DEFAULT_PRIVILEGES, snapshot, "defaclrole", owner, namespace, kind.defaultsLetter());
        }
    }

    private static Acl usual(int owner, int namespace, Securable kind) {
        return namespace == ANY_SCHEMA ? kind.defaultAcl(owner) : Acl.EMPTY;
    }
}
