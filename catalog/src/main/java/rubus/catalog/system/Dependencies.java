package rubus.catalog.system;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.ViewQuery;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;

/// Tells and records how the objects of a session's database hang together, as of now. What a table's definition
/// implies is recorded by [CatalogEditor].
public final class Dependencies {
    private final FunctionContext session;
    private final SessionCatalog catalog;

    public Dependencies(FunctionContext session) {
        this.session = session;
        this.catalog = SessionCatalog.of(session);
    }

    /// Changes whenever a transaction that has edited any object ends, even another session's temporary one.
    public long version() {
        return catalog.shared().cache().version();
    }

    /// What depends on an object; for a whole table, on its columns too.
    public List<Dependency> on(ObjectAddress object) {
        return catalog.read(reader -> reader.dependenciesOn(object));
    }

    /// What an object depends on.
    public List<Dependency> of(ObjectAddress object) {
        return catalog.read(reader -> reader.dependenciesOf(object));
    }

    /// The object of which this one is an internal part.
    public @Nullable ObjectAddress wholeOf(ObjectAddress object) {
        return catalog.read(reader -> reader.dependenciesOf(object)).stream()
                .filter(each -> each.strength() == Dependency.Strength.INTERNAL)
                .map(Dependency::referenced)
                .findFirst()
                .orElse(null);
    }

    /// The OID of the table or sequence whose definition holds an object; 0 if there is none.
    public int holderOf(ObjectAddress object) {
        return catalog.read(reader -> reader.holderOf(object));
    }

    /// The OIDs of the sequences that a column owns, or any column of a table.
    public List<Integer> sequencesOwnedBy(ObjectAddress object) {
        return on(object).stream()
                .map(Dependency::dependent)
                .filter(this::isSequence)
                .map(ObjectAddress::oid)
                .toList();
    }

    public boolean isSequence(ObjectAddress object) {
        Relation relation = object.kind() == ObjectAddress.Kind.RELATION ? catalog.relation(object.oid()) : null;
        return relation != null && relation.kind() == RelationKind.SEQUENCE;
    }

    /// Records that an object needs others, which the caller has locked. Built-in ones are left out, since they never
    /// go.
    public void record(ObjectAddress dependent, Collection<ObjectAddress> referenced, Dependency.Strength strength) {
        List<Dependency> known = catalog.read(reader -> reader.dependenciesOf(dependent));
        catalog.shared()
                .store()
                .insert(
                        session.transaction(),
                        referenced.stream()
                                .distinct()
                                .filter(each ->
                                        !isPinned(each) && !known.contains(new Dependency(dependent, each, strength)))
                                .map(each -> DependencyRows.of(dependent, each, strength))
                                .toList());
    }

    /// Removes the record of all that an object needs.
    public void forget(ObjectAddress dependent) {
        for (Dependency each : catalog.read(reader -> reader.dependenciesOf(dependent))) {
            catalog.shared()
                    .store()
                    .delete(session.transaction(), DependencyRows.of(dependent, each.referenced(), each.strength()));
        }
    }

    /// Locks an object that is no part of a relation: in ACCESS SHARE mode to come to depend on it, in every way to
    /// drop it.
    public void lock(ObjectAddress object, LockMode mode) {
        int database = object.kind().isShared()
                ? RelationFile.SHARED_DATABASE
                : catalog.database().oid();
        session.transaction()
                .lock(new LockTag.CatalogObject(database, object.kind().catalog(), object.oid()), mode);
    }

    /// The schema `public` has a low OID and can be dropped all the same.
    private boolean isPinned(ObjectAddress object) {
        return object.kind() == ObjectAddress.Kind.SCHEMA
                ? catalog.shared().builtIns().namespace(object.oid()) != null
                : Relation.isBuiltIn(object.oid());
    }

    /// The OIDs of the relations that a view's query names.
    public List<Integer> relationsReadBy(ViewQuery query) {
        return catalog.read(reader -> reader.dependenciesOf(ObjectAddress.Kind.RULE.address(query.rule()))).stream()
                .filter(each -> each.strength() == Dependency.Strength.NORMAL
                        && each.referenced().kind() == ObjectAddress.Kind.RELATION)
                .map(each -> each.referenced().oid())
                .distinct()
                .toList();
    }
}
