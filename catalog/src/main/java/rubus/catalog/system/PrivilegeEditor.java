package rubus.catalog.system;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.privilege.Acl;
import rubus.catalog.privilege.Protection;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Namespace;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;

/// Changes owners and access control lists, in a session's transaction. The caller has checked that it may.
public final class PrivilegeEditor {
    private final FunctionContext session;
    private final SessionCatalog catalog;
    private final CatalogStore store;

    public PrivilegeEditor(FunctionContext session) {
        this.session = session;
        this.catalog = SessionCatalog.of(session);
        this.store = catalog.shared().store();
    }

    /// Changes an object's protection, after waiting for others who do. An object that is gone by then is left alone.
    public void change(Securable kind, int oid, UnaryOperator<Protection> change) {
        session.transaction()
                .lock(
                        new LockTag.CatalogObject(catalog.databaseOf(kind.catalog()), kind.catalog(), oid),
                        LockMode.SHARE_UPDATE_EXCLUSIVE);
        SystemRow row = catalog.read(reader -> reader.protections().row(kind, oid));
        if (row == null) {
            return;
        }
        Protection before = catalog.read(reader -> reader.protections().of(kind, row));
        Protection after = change.apply(before);
        // A list that is still NULL means the same under any owner. GRANT and REVOKE spell it out.
        boolean staysImplied = row.get(kind.aclColumn()) == null && after.owner() != before.owner();
        row.set(kind.ownerColumn(), after.owner())
                .set(kind.aclColumn(), after.acl().items());
        List<String> columns = new ArrayList<>(List.of(kind.ownerColumn()));
        if (!staysImplied
                && (after.columns().equals(before.columns()) || !after.acl().equals(before.acl()))) {
            columns.add(kind.aclColumn());
        }
        store.update(session.transaction(), row, columns);
        after.columns().forEach((number, acl) -> {
            if (!acl.equals(before.column(number))) {
                SystemRow column = new SystemRow(CatalogTables.ATTRIBUTE)
                        .set("attrelid", oid)
                        .set("attnum", number)
                        .set("attacl", acl.items().isEmpty() ? null : acl.items());
                store.update(session.transaction(), column, List.of("attacl"));
            }
        });
        if (after.owner() != before.owner()) {
            follow(kind, row, after.owner());
        }
        announce(kind, oid, after.owner() != before.owner());
    }

    /// Whether an object has a row of its own, and so can be changed.
    public boolean isStored(Securable kind, int oid) {
        return catalog.read(reader -> reader.protections().row(kind, oid)) != null;
    }

    /// Gives an object that has just been created what ALTER DEFAULT PRIVILEGES has said for its owner.
    ///
    /// @param namespace null for an object that is in no schema
    public void applyDefaults(Securable kind, int oid, int owner, @Nullable Namespace namespace) {
        DefaultPrivileges defaults = new DefaultPrivileges(session);
        Acl acl = defaults.get(owner, DefaultPrivileges.ANY_SCHEMA, kind);
        Acl whole = (namespace == null ? acl : acl.plus(defaults.get(owner, namespace.oid(), kind))).sorted();
        if (!whole.equals(kind.defaultAcl(owner))) {
            change(kind, oid, protection -> protection.with(whole));
        }
    }

    /// A relation's row type and a type's array type have the same owner as it has.
    private void follow(Securable kind, SystemRow row, int owner) {
        int type =
                kind == Securable.TABLE ? row.getInt("reltype") : kind == Securable.TYPE ? row.getInt("typarray") : 0;
        if (type != 0) {
            change(Securable.TYPE, type, protection -> protection.ownedBy(owner));
        }
    }

    private void announce(Securable kind, int oid, boolean hasNewOwner) {
        if (kind == Securable.DATABASE) {
            catalog.changeSharedObjects();
            return;
        }
        Set<Integer> changed = new HashSet<>(List.of(kind.catalog()));
        if (kind != Securable.LARGE_OBJECT) {
            changed.add(oid);
        }
        if (kind == Securable.SCHEMA && hasNewOwner) {
            // Each relation's description includes that of its schema.
            catalog.relations().stream()
                    .filter(relation -> relation.namespace().oid() == oid)
                    .forEach(relation -> changed.add(relation.oid()));
        }
        catalog.edits().add(session.transaction(), changed);
    }
}
