package rubus.catalog.system;

import rubus.catalog.schema.Relation;

/// What is unique to a relation besides its OID.
record RelationName(int namespace, String name) {
    static RelationName of(Relation relation) {
        return new RelationName(relation.namespace().oid(), relation.name());
    }
}
