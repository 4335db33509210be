package rubus.catalog.schema;

import rubus.catalog.type.Keywords;

/// What identifies a table, index or view. Unlike a [TableDescriptor], it can be had without a lock.
///
/// @param table the OID of the table that an index is on; for any other relation, its own
public record Relation(int oid, Namespace namespace, String name, RelationKind kind, int owner, int table) {
    /// Objects with lower OIDs come with the server.
    public static final int FIRST_USER_OID = 16384;

    public static final int MAX_NAME_BYTES = 63;

    public boolean isBuiltIn() {
        return isBuiltIn(oid);
    }

    public static boolean isBuiltIn(int oid) {
        return Integer.compareUnsigned(oid, FIRST_USER_OID) < 0;
    }

    public Relation withNamespace(Namespace schema) {
        return new Relation(oid, schema, name, kind, owner, table);
    }

    public Relation withName(String newName) {
        return new Relation(oid, namespace, newName, kind, owner, table);
    }

    /// The name with its schema, as SQL text.
    public String qualifiedName() {
        return Keywords.quoteIdentifier(namespace.name()) + "." + Keywords.quoteIdentifier(name);
    }
}
