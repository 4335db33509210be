package rubus.catalog.system;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;

/// All the schemas of a database. It is immutable, and compared by identity.
final class Namespaces {
    private final Map<String, Namespace> byName = new HashMap<>();
    private final Map<Integer, Namespace> byOid = new TreeMap<>(Integer::compareUnsigned);

    Namespaces(List<Namespace> builtIn, List<Namespace> stored) {
        Stream.concat(builtIn.stream(), stored.stream()).forEach(namespace -> {
            byName.putIfAbsent(namespace.name(), namespace);
            byOid.put(namespace.oid(), namespace);
        });
    }

    List<Namespace> all() {
        return List.copyOf(byOid.values());
    }

    @Nullable
    Namespace get(String name) {
        return byName.get(name);
    }

    @Nullable
    Namespace get(int oid) {
        return byOid.get(oid);
    }
}
