package rubus.catalog.schema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rubus.catalog.type.AnyValue;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The partitions directly below one table, and which of them takes which keys.
///
/// A key is the bytes that an index would make of the values, so each bound is a few intervals of keys: one for a
/// range, and one for each value of a list. Intervals include their start and not their end.
public final class PartitionMap {
    public static final PartitionMap EMPTY = new PartitionMap(List.of());

    /// No value's key begins with this byte. Alone, it is the key of NULL.
    private static final int PAST_VALUES = 0xFF;

    public record Member(int oid, boolean isPartitioned, PartitionBound bound) {}

    public record Interval(Bytes start, Bytes end) {}

    private record Share(Interval keys, int member) {}

    private final List<Member> members;
    private final List<Share> shares = new ArrayList<>();
    private final int fallback;

    public PartitionMap(List<Member> partitions) {
        for (int given = 0; given < partitions.size(); given++) {
            for (Interval keys : intervals(partitions.get(given).bound)) {
                shares.add(new Share(keys, given));
            }
        }
        shares.sort(Comparator.comparing(share -> share.keys.start));
        Map<Integer, Integer> places = new LinkedHashMap<>();
        shares.forEach(share -> places.putIfAbsent(share.member, places.size()));
        shares.replaceAll(share -> new Share(share.keys, requireNonNull(places.get(share.member))));
        members = Stream.concat(
                        places.keySet().stream().map(partitions::get),
                        partitions.stream().filter(member -> member.bound instanceof PartitionBound.Default))
                .toList();
        fallback = members.size() > places.size() ? places.size() : -1;
    }

    /// In the order of their bounds, with the default last.
    public List<Member> members() {
        return members;
    }

    /// The place of the default partition among the [#members], or −1.
    public int fallback() {
        return fallback;
    }

    /// The place of the member that takes a key, or −1.
    public int find(Bytes key) {
        int share = firstEndingAfter(key);
        return share < shares.size() && shares.get(share).keys.start.compareTo(key) <= 0
                ? shares.get(share).member
                : fallback;
    }

    /// The place of the member that takes the keys that have a NULL, or −1.
    public int takingNull() {
        return find(after(Bytes.EMPTY));
    }

    /// Marks the members whose bounds meet an interval, and tells whether they leave none of it to the default.
    public boolean markOverlapping(Interval keys, BitSet marked) {
        if (keys.start.compareTo(keys.end) >= 0) {
            return true;
        }
        Bytes reached = keys.start;
        for (int i = firstEndingAfter(keys.start); i < shares.size(); i++) {
            Share share = shares.get(i);
            if (share.keys.start.compareTo(keys.end) >= 0) {
                break;
            }
            marked.set(share.member);
            reached = share.keys.start.compareTo(reached) <= 0 ? share.keys.end : reached;
        }
        return reached.compareTo(keys.end) >= 0;
    }

    public static List<Interval> intervals(PartitionBound bound) {
        return switch (bound) {
            case PartitionBound.Default _ -> List.of();
            case PartitionBound.Range range ->
                List.of(new Interval(range.from().key(), range.to().key()));
            case PartitionBound.In list ->
                list.values().stream()
                        .map(PartitionMap::keyOf)
                        .map(key -> new Interval(key, after(key)))
                        .toList();
        };
    }

    public static Bytes keyOf(AnyValue value) {
        BytesBuilder key = new BytesBuilder();
        append(value, key);
        return key.view();
    }

    public static void append(AnyValue value, BytesBuilder key) {
        if (value.isNull()) {
            key.appendByte(PAST_VALUES);
        } else {
            value.type().writeKey(value.vector(), value.row(), key);
        }
    }

    /// What follows every key that begins with these parts and has no NULL after them.
    public static Bytes after(Bytes parts) {
        BytesBuilder key = new BytesBuilder();
        key.append(parts);
        key.appendByte(PAST_VALUES);
        return key.view();
    }

    private int firstEndingAfter(Bytes key) {
        int low = 0;
        int high = shares.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (shares.get(middle).keys.end.compareTo(key) > 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
