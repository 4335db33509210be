package rubus.catalog.type.json;

import static rubus.catalog.type.json.JsonbLayout.count;
import static rubus.catalog.type.json.JsonbLayout.elementEnd;
import static rubus.catalog.type.json.JsonbLayout.keyStart;
import static rubus.catalog.type.json.JsonbLayout.tag;
import static rubus.catalog.type.json.JsonbLayout.valueEnd;
import static rubus.catalog.type.json.JsonbLayout.valueStart;

import java.util.Set;
import java.util.stream.Collectors;
import rubus.storage.vector.Bytes;

/// Decides whether one [Jsonb] contains another. The methods take a value in `whole` and one in `part`, by their
/// bounds.
record JsonbContainment(byte[] whole, byte[] part) {
    /// Up to so many wanted elements, a scan for each is quicker than a set.
    private static final int FEW = 8;

    /// At the top, an array also contains each of its scalars.
    static boolean holds(Bytes whole, Bytes part) {
        JsonbContainment test = new JsonbContainment(whole.array(), part.array());
        return (tag(whole.array(), whole.end()) == Jsonb.ARRAY && tag(part.array(), part.end()) < Jsonb.ARRAY)
                ? test.hasElement(whole.offset(), whole.end(), part.offset(), part.end())
                : test.covers(whole.offset(), whole.end(), part.offset(), part.end());
    }

    private boolean covers(int start, int end, int partStart, int partEnd) {
        int tag = tag(part, partEnd);
        if (tag != tag(whole, end)) {
            return false;
        }
        return switch (tag) {
            case Jsonb.OBJECT -> coversMembers(start, end, partStart, partEnd);
            case Jsonb.ARRAY -> coversElements(start, end, partStart, partEnd);
            default ->
                JsonbLayout.compareKeys(whole, start, end, part, partStart, partEnd) == 0
                        || (tag == Jsonb.NUMBER
                                && view(whole, start, end)
                                                .number()
                                                .compareTo(view(part, partStart, partEnd)
                                                        .number())
                                        == 0);
        };
    }

    private boolean coversMembers(int start, int end, int partStart, int partEnd) {
        int count = count(whole, end);
        for (int i = 0, wanted = count(part, partEnd); i < wanted; i++) {
            int value = partStart + valueStart(part, partEnd, wanted, i);
            int found =
                    JsonbLayout.find(whole, start, end, part, partStart + keyStart(part, partEnd, wanted, i), value);
            if (found == JsonbLayout.MISSING
                    || !covers(
                            start + valueStart(whole, end, count, found),
                            start + valueEnd(whole, end, count, found),
                            value,
                            partStart + valueEnd(part, partEnd, wanted, i))) {
                return false;
            }
        }
        return true;
    }

    private boolean coversElements(int start, int end, int partStart, int partEnd) {
        int wanted = count(part, partEnd);
        Set<Bytes> equal = wanted <= FEW
                ? null
                : view(whole, start, end).elements().stream().map(Jsonb::key).collect(Collectors.toSet());
        for (int i = 0, from = partStart; i < wanted; i++) {
            int to = partStart + elementEnd(part, partEnd, wanted, i);
            if ((equal == null || !equal.contains(view(part, from, to).key())) && !hasElement(start, end, from, to)) {
                return false;
            }
            from = to;
        }
        return true;
    }

    private boolean hasElement(int start, int end, int partStart, int partEnd) {
        for (int i = 0, count = count(whole, end), from = start; i < count; i++) {
            int to = start + elementEnd(whole, end, count, i);
            if (covers(from, to, partStart, partEnd)) {
                return true;
            }
            from = to;
        }
        return false;
    }

    private static Jsonb view(byte[] array, int start, int end) {
        return new Jsonb(new Bytes(array, start, end - start));
    }
}
