package rubus.executor.function.json;

import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.Jsonb;
import rubus.storage.vector.Bytes;

/// Asks what a `jsonb` holds.
public final class JsonbSearch {

    private JsonbSearch() {}

    @ScalarFunction(
            name = "jsonb_contains",
            operator = "@>",
            arguments = {"jsonb", "jsonb"},
            returns = "bool")
    static boolean contains(Jsonb whole, Jsonb part) {
        return whole.contains(part);
    }

    @ScalarFunction(
            name = "jsonb_contained",
            operator = "<@",
            arguments = {"jsonb", "jsonb"},
            returns = "bool")
    static boolean isContained(Jsonb part, Jsonb whole) {
        return contains(whole, part);
    }

    @ScalarFunction(
            name = "jsonb_exists",
            operator = "?",
            arguments = {"jsonb", "text"},
            returns = "bool")
    static boolean has(Jsonb value, Bytes key) {
        return value.field(key) != null
                || isString(value, key)
                || (value.kind() == JsonKind.ARRAY
                        && value.elements().stream().anyMatch(element -> isString(element, key)));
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
