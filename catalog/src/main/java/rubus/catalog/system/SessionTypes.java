package rubus.catalog.system;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.type.DataType;

/// The users' types that a session has looked at since its catalog last changed. Its workers may use it too.
final class SessionTypes {
    /// Names are kept as `schema OID.name`, and a name that no type has as the OID 0.
    private record Known(
            long version,
            Map<Integer, TypeDefinition> byOid,
            Map<String, Integer> names,
            Map<Integer, Integer> rowTypes) {
        Known(long version) {
            this(version, new ConcurrentHashMap<>(), new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
        }
    }

    private static final int MOST_NAMES = 10_000;

    private final SessionCatalog catalog;
    private volatile Known known = new Known(-1);

    SessionTypes(SessionCatalog catalog) {
        this.catalog = catalog;
    }

    @Nullable
    TypeDefinition definition(int oid) {
        if (!DataType.isUserDefined(oid)) {
            return null;
        }
        Map<Integer, TypeDefinition> definitions = current().byOid;
        TypeDefinition cached = definitions.get(oid);
        if (cached != null) {
            return cached;
        }
        TypeDefinition found = catalog.read(reader -> reader.types().definition(oid));
        // Another session's temporary table changes without a new version of the catalog.
        if (found != null && !catalog.isAnothers(found.namespace())) {
            definitions.put(oid, found);
        }
        return found;
    }

    @Nullable
    DataType type(Namespace namespace, String name) {
        boolean inCatalog = namespace.oid() == Namespace.CATALOG.oid();
        DataType builtIn = inCatalog ? catalog.types().byName(name) : null;
        Relation system =
                builtIn != null ? null : catalog.shared().builtIns().relation(new RelationName(namespace.oid(), name));
        if (system != null && system.kind() != RelationKind.INDEX) {
            return catalog.type(TypeReader.builtInRowType(system.oid()));
        }
        if (inCatalog) {
            return builtIn;
        }
        catalog.lookInto(namespace);
        return catalog.type(current()
                .names
                .computeIfAbsent(
                        namespace.oid() + "." + name,
                        _ -> catalog.read(reader -> reader.types().oid(namespace.oid(), name))));
    }

    @Nullable
    DataType rowType(int relation) {
        return catalog.type(current()
                .rowTypes
                .computeIfAbsent(
                        relation, _ -> catalog.read(reader -> reader.types().rowTypeOid(relation))));
    }

    private Known current() {
        Known last = known;
        long version = catalog.version();
        if (last.version != version || last.names.size() > MOST_NAMES) {
            last = new Known(version);
            known = last;
        }
        return last;
    }
}
