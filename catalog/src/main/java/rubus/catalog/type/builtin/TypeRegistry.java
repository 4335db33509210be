package rubus.catalog.type.builtin;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;

/// The types of one server, by OID and by name.
public final class TypeRegistry {
    private final Map<Integer, DataType> byOid = new LinkedHashMap<>();
    private final Map<String, DataType> byName = new HashMap<>();
    /// Each field of a record is looked up, and the OIDs of these types are small.
    private final @Nullable DataType[] atOid;

    /// The built-in types and `others`, each with its array type.
    public TypeRegistry(List<DataType> others) {
        Types.all().forEach(this::add);
        others.forEach(this::add);
        atOid = new DataType[Collections.max(byOid.keySet()) + 1];
        byOid.forEach((oid, type) -> atOid[oid] = type);
    }

    public static TypeRegistry builtIn() {
        return new TypeRegistry(List.of());
    }

    public Collection<DataType> all() {
        return Collections.unmodifiableCollection(byOid.values());
    }

    public @Nullable DataType byOid(int oid) {
        return oid >= 0 && oid < atOid.length ? atOid[oid] : null;
    }

    /// The type with this name in `pg_type`. SQL's own spellings, such as `integer`, are the parser's business.
    public @Nullable DataType byName(String name) {
        return byName.get(name);
    }

    /// The type that a declaration in Java code names: a name in `pg_type`, with `[]` for its array type.
    public DataType declared(String name) {
        DataType type = byName(name.endsWith("[]") ? "_" + name.substring(0, name.length() - 2) : name);
        if (type == null) {
            throw new IllegalArgumentException("no type is called " + name);
        }
        return type;
    }

    private void add(DataType type) {
        if (byOid.put(type.oid(), type) != null || byName.put(type.name(), type) != null) {
            throw new IllegalArgumentException("the name or OID of type " + type + " is taken");
        }
        if (type.arrayType() != null) {
            add(type.arrayType());
        }
    }
}
