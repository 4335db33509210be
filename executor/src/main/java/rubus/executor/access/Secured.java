package rubus.executor.access;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;

/// An object that has an owner and an access control list.
///
/// @param name as messages give it
/// @param schema null for a kind of object that is in none
record Secured(
        Securable kind, int oid, String name, @Nullable Namespace schema) {
    static Secured of(Relation relation) {
        return new Secured(relation.kind().securable(), relation.oid(), relation.name(), relation.namespace());
    }

    static Secured of(Routine routine) {
        return new Secured(Securable.FUNCTION, routine.oid(), routine.name(), routine.namespace());
    }

    boolean isRelation() {
        return kind == Securable.TABLE || kind == Securable.SEQUENCE;
    }
}
