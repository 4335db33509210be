package rubus.catalog.system;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.privilege.Acl;
import rubus.catalog.privilege.AclItem;
import rubus.catalog.privilege.Allowance;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.privilege.Protection;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.storage.transaction.Snapshot;

/// Reads the owners and access control lists of objects, under one snapshot.
record Protections(CatalogStore store, Snapshot snapshot) {
    /// The built-in relations that hold passwords or users' data. Anyone may read the others.
    private static final Set<String> SECRET_RELATIONS =
            Set.of("pg_authid", "pg_shadow", "pg_statistic", "pg_largeobject", "pg_user_mapping");

    /// An object that has no stored row is taken to be built in.
    Protection of(Securable kind, int oid) {
        SystemRow row = row(kind, oid);
        return row != null
                ? of(kind, row)
                : new Protection(Role.BOOTSTRAP_OID, builtInAcl(store.builtIns(), kind, oid), Map.of());
    }

    Protection of(Securable kind, SystemRow row) {
        int owner = row.getInt(kind.ownerColumn());
        Acl acl = row.get(kind.aclColumn()) == null ? kind.defaultAcl(owner) : AccessTables.acl(row, kind.aclColumn());
        Map<Integer, Acl> columns = new HashMap<>();
        if (kind == Securable.TABLE) {
            for (SystemRow column : store.rows(CatalogTables.ATTRIBUTE, snapshot, "attrelid", row.getInt("oid"))) {
                if (column.get("attacl") != null && !column.getBoolean("attisdropped")) {
                    columns.put(column.getInt("attnum"), AccessTables.acl(column, "attacl"));
                }
            }
        }
        return new Protection(owner, acl, Map.copyOf(columns));
    }

    @Nullable
    SystemRow row(Securable kind, int oid) {
        SystemRelation catalog = storedCatalog(kind);
        return catalog == null ? null : store.row(catalog, snapshot, "oid", oid);
    }

    /// The rows of all stored objects of a kind.
    Stream<SystemRow> rows(Securable kind) {
        SystemRelation catalog = storedCatalog(kind);
        return catalog == null
                ? Stream.empty()
                : store.all(catalog, snapshot).stream()
                        .filter(row -> kind.catalog() != CatalogTables.CLASS.oid()
                                || kind
                                        == RelationKind.of(row.getChar("relkind"))
                                                .securable());
    }

    static Acl builtInAcl(BuiltIns builtIns, Securable kind, int oid) {
        Relation relation = kind == Securable.TABLE ? builtIns.relation(oid) : null;
        Privileges forEveryone = Privileges.NONE;
        if (relation != null && !relation.kind().isDependent() && !SECRET_RELATIONS.contains(relation.name())) {
            forEveryone = Privileges.of(Privilege.SELECT);
        } else if (kind == Securable.SCHEMA && builtIns.namespace(oid) != null && oid != Namespace.TOAST.oid()) {
            forEveryone = Privileges.of(Privilege.USAGE);
        }
        return kind.defaultAcl(Role.BOOTSTRAP_OID)
                .plus(new Acl(List.of(new AclItem(AclItem.PUBLIC, Role.BOOTSTRAP_OID, Allowance.of(forEveryone)))));
    }

    private @Nullable SystemRelation storedCatalog(Securable kind) {
        BuiltIns builtIns = store.builtIns();
        boolean isStored = builtIns.definition(kind.catalog()) != null
                && builtIns.declaration(kind.catalog()).isStored();
        return isStored ? builtIns.declaration(kind.catalog()) : null;
    }
}
