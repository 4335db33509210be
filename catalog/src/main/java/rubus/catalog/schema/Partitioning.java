package rubus.catalog.schema;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A table's place in a tree of partitions.
///
/// @param key null unless the table is partitioned
/// @param parent the OID of the table of which it is a partition, or 0
/// @param bound null unless it is a partition
/// @param origins for each index and constraint that stands for one of the parent's, the OID of that one
public record Partitioning(
        @Nullable PartitionKey key, int parent, @Nullable PartitionBound bound, Map<Integer, Integer> origins) {
    public static final Partitioning NONE = new Partitioning(null, 0, null, Map.of());

    public Partitioning withKey(PartitionKey newKey) {
        return new Partitioning(newKey, parent, bound, origins);
    }

    public Partitioning attached(int newParent, PartitionBound newBound) {
        return new Partitioning(key, newParent, newBound, Map.of());
    }

    public Partitioning detached() {
        return new Partitioning(key, 0, null, Map.of());
    }

    /// The OID of the parent's index or constraint, or 0 if this one is the table's own.
    public int originOf(int oid) {
        return origins.getOrDefault(oid, 0);
    }

    public Partitioning withOrigin(int oid, int origin) {
        Map<Integer, Integer> all = new HashMap<>(origins);
        all.put(oid, origin);
        return new Partitioning(key, parent, bound, Map.copyOf(all));
    }
}
