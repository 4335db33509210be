package rubus.executor.function.json;

import java.util.Set;
import java.util.stream.Collectors;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.Jsonb;
import rubus.storage.vector.Bytes;

/// Asks what a `jsonb` holds.
public final class JsonbSearch {
    /// Up to so many wanted elements, a scan for each is quicker than a set.
    private static final int FEW = 8;

    private JsonbSearch() {}

    /// At the top, an array also contains each of its scalars.
    @ScalarFunction(
            name = "jsonb_contains",
            operator = "@>",
            arguments = {"jsonb", "jsonb"},
            returns = "bool")
    static boolean contains(Jsonb whole, Jsonb part) {
        return (whole.kind() == JsonKind.ARRAY && part.kind().isScalar())
                ? hasElement(whole, part)
                : covers(whole, part);
    }

    @ScalarFunction(
            name = "jsonb_contained",
            operator = "<@",
            arguments = {"jsonb", "jsonb"},
            returns = "bool")
    static boolean isContained(Jsonb part, Jsonb whole) {
        return contains(whole, part);
    }

    private static boolean covers(Jsonb whole, Jsonb part) {
        return whole.kind() == part.kind()
                && switch (part.kind()) {
                    case NULL, BOOLEAN, STRING -> whole.equals(part);
                    case NUMBER -> whole.equals(part) || whole.number().compareTo(part.number()) == 0;
                    case ARRAY -> coversElements(whole, part);
                    case OBJECT -> coversMembers(whole, part);
                };
    }

    private static boolean coversMembers(Jsonb whole, Jsonb part) {
        for (int i = 0; i < part.size(); i++) {
            Jsonb value = whole.field(part.keyAt(i));
            if (value == null || !covers(value, part.valueAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean coversElements(Jsonb whole, Jsonb part) {
        Set<Bytes> equal = part.size() <= FEW
                ? Set.of()
                : whole.elements().stream().map(Jsonb::key).collect(Collectors.toSet());
        for (Jsonb wanted : part.elements()) {
            if ((equal.isEmpty() || !equal.contains(wanted.key())) && !hasElement(whole, wanted)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasElement(Jsonb array, Jsonb wanted) {
        for (int i = 0; i < array.size(); i++) {
            if (covers(array.valueAt(i), wanted)) {
                return true;
            }
        }
        return false;
    }

    @ScalarFunction(
            name = "jsonb_exists",
            operator = "?",
            arguments = {"jsonb", "text"},
            returns = "bool")
    static boolean has(Jsonb value, Bytes key) {
        return value.field(key) != null
                || isString(value, key)
                || value.elements().stream().anyMatch(element -> isString(element, key));
    }

    @ScalarFunction(
            name = "jsonb_exists_any",
            operator = "?|",
            arguments = {"jsonb", "text[]"},
            returns = "bool")
    static boolean hasAny(Jsonb value, Strings keys) {
        return keys.all().stream().anyMatch(key -> key != null && has(value, key));
    }

    @ScalarFunction(
            name = "jsonb_exists_all",
            operator = "?&",
            arguments = {"jsonb", "text[]"},
            returns = "bool")
    static boolean hasAll(Jsonb value, Strings keys) {
        return keys.all().stream().allMatch(key -> key == null || has(value, key));
    }

    private static boolean isString(Jsonb value, Bytes content) {
        return value.kind() == JsonKind.STRING && value.content().equals(content);
    }
}
