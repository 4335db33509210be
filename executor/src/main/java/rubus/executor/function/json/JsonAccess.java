package rubus.executor.function.json;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.IntrinsicFunction;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.JsonValue;
import rubus.catalog.type.json.Jsonb;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Takes values out of `json` and `jsonb`.
public final class JsonAccess {
    private JsonAccess() {}

    @ScalarFunction(
            name = "json_object_field",
            operator = "->",
            arguments = {"json", "text"},
            returns = "json")
    @ScalarFunction(
            name = "jsonb_object_field",
            operator = "->",
            arguments = {"jsonb", "text"},
            returns = "jsonb")
    static @Nullable JsonValue field(JsonValue object, Bytes key) {
        return object.field(key);
    }

    @ScalarFunction(
            name = "json_object_field_text",
            operator = "->>",
            arguments = {"json", "text"},
            returns = "text")
    @ScalarFunction(
            name = "jsonb_object_field_text",
            operator = "->>",
            arguments = {"jsonb", "text"},
            returns = "text")
    static @Nullable Bytes fieldText(JsonValue object, Bytes key) {
        return text(object.field(key));
    }

    @ScalarFunction(
            name = "json_array_element",
            operator = "->",
            arguments = {"json", "int4"},
            returns = "json")
    @ScalarFunction(
            name = "jsonb_array_element",
            operator = "->",
            arguments = {"jsonb", "int4"},
            returns = "jsonb")
    static @Nullable JsonValue element(JsonValue array, int position) {
        return array.element(position);
    }

    @ScalarFunction(
            name = "json_array_element_text",
            operator = "->>",
            arguments = {"json", "int4"},
            returns = "text")
    @ScalarFunction(
            name = "jsonb_array_element_text",
            operator = "->>",
            arguments = {"jsonb", "int4"},
            returns = "text")
    static @Nullable Bytes elementText(JsonValue array, int position) {
        return text(array.element(position));
    }

    @ScalarFunction(
            name = "json_extract_path_op",
            operator = "#>",
            arguments = {"json", "text[]"},
            returns = "json")
    @ScalarFunction(
            name = "jsonb_extract_path_op",
            operator = "#>",
            arguments = {"jsonb", "text[]"},
            returns = "jsonb")
    static @Nullable JsonValue follow(JsonValue root, Strings path) {
        JsonValue value = root;
        for (Bytes step : path.all()) {
            value = value == null || step == null ? null : value.child(step);
        }
        return value;
    }

    @ScalarFunction(
            name = "json_extract_path_text_op",
            operator = "#>>",
            arguments = {"json", "text[]"},
            returns = "text")
    @ScalarFunction(
            name = "jsonb_extract_path_text_op",
            operator = "#>>",
            arguments = {"jsonb", "text[]"},
            returns = "text")
    static @Nullable Bytes followToText(JsonValue root, Strings path) {
        return text(follow(root, path));
    }

    @ScalarFunction(
            name = "json_extract_path",
            arguments = {"from_json json", "path_elems text..."},
            returns = "json")
    @ScalarFunction(
            name = "jsonb_extract_path",
            arguments = {"from_json jsonb", "path_elems text..."},
            returns = "jsonb")
    @IntrinsicFunction(Intrinsic.JSON_SUBSCRIPT)
    static @Nullable JsonValue extract(JsonValue root, TypeContext context, AnyValue[] path) {
        return follow(root, Strings.of(path, context));
    }

    @ScalarFunction(
            name = "json_extract_path_text",
            arguments = {"from_json json", "path_elems text..."},
            returns = "text")
    @ScalarFunction(
            name = "jsonb_extract_path_text",
            arguments = {"from_json jsonb", "path_elems text..."},
            returns = "text")
    static @Nullable Bytes extractText(JsonValue root, TypeContext context, AnyValue[] path) {
        return text(extract(root, context, path));
    }

    @ScalarFunction(name = "json_typeof", arguments = "json", returns = "text")
    @ScalarFunction(name = "jsonb_typeof", arguments = "jsonb", returns = "text")
    static String kind(JsonValue value) {
        return value.kind().toString();
    }

    @ScalarFunction(name = "json_array_length", arguments = "json", returns = "int4")
    @ScalarFunction(name = "jsonb_array_length", arguments = "jsonb", returns = "int4")
    static int length(JsonValue array) {
        require(array, JsonKind.ARRAY, "cannot get array length of a scalar", "cannot get array length of a non-array");
        return array.elements().size();
    }

    @TableFunction(
            name = "json_array_elements",
            arguments = "from_json json",
            columns = "value json",
            volatility = IMMUTABLE)
    @TableFunction(
            name = "jsonb_array_elements",
            arguments = "from_json jsonb",
            columns = "value jsonb",
            volatility = IMMUTABLE)
    static List<? extends JsonValue> elements(JsonValue array) {
        return elementsFor("json_array_elements", array);
    }

    @TableFunction(
            name = "json_array_elements_text",
            arguments = "from_json json",
            columns = "value text",
            volatility = IMMUTABLE)
    @TableFunction(
            name = "jsonb_array_elements_text",
            arguments = "from_json jsonb",
            columns = "value text",
            volatility = IMMUTABLE)
    static Stream<@Nullable Bytes> elementTexts(JsonValue array) {
        return elementsFor("json_array_elements_text", array).stream().map(JsonValue::asText);
    }

    private static List<? extends JsonValue> elementsFor(String function, JsonValue array) {
        if (array instanceof Jsonb) {
            require(
                    array,
                    JsonKind.ARRAY,
                    "cannot extract elements from a scalar",
                    "cannot extract elements from an object");
        }
        require(array, JsonKind.ARRAY, cannotCall(function, "a scalar"), cannotCall(function, "a non-array"));
        return array.elements();
    }

    @TableFunction(
            name = "json_each",
            arguments = "from_json json",
            columns = {"key text", "value json"},
            volatility = IMMUTABLE)
    @TableFunction(
            name = "jsonb_each",
            arguments = "from_json jsonb",
            columns = {"key text", "value jsonb"},
            volatility = IMMUTABLE)
    static List<JsonValue.Member> members(JsonValue object) {
        return membersFor("jsonb_each", object);
    }

    @TableFunction(
            name = "json_each_text",
            arguments = "from_json json",
            columns = {"key text", "value text"},
            volatility = IMMUTABLE)
    @TableFunction(
            name = "jsonb_each_text",
            arguments = "from_json jsonb",
            columns = {"key text", "value text"},
            volatility = IMMUTABLE)
    static Stream<TextMember> memberTexts(JsonValue object) {
        return membersFor("jsonb_each_text", object).stream()
                .map(member -> new TextMember(member.key(), member.value().asText()));
    }

    record TextMember(Bytes key, @Nullable Bytes value) {}

    private static List<JsonValue.Member> membersFor(String function, JsonValue object) {
        if (object instanceof Jsonb) {
            require(
                    object,
                    JsonKind.OBJECT,
                    cannotCall(function, "a non-object"),
                    cannotCall(function, "a non-object"));
        }
        require(object, JsonKind.OBJECT, "cannot deconstruct a scalar", "cannot deconstruct an array as an object");
        return object.members();
    }

    @TableFunction(name = "json_object_keys", arguments = "json", columns = "text", volatility = IMMUTABLE)
    @TableFunction(name = "jsonb_object_keys", arguments = "jsonb", columns = "text", volatility = IMMUTABLE)
    static Stream<Bytes> keys(JsonValue object) {
        String function = prefix(object) + "_object_keys";
        require(object, JsonKind.OBJECT, cannotCall(function, "a scalar"), cannotCall(function, "an array"));
        return object.members().stream().map(JsonValue.Member::key);
    }

    /// What the names of the functions for the value's type begin with.
    static String prefix(JsonValue value) {
        return value instanceof Jsonb ? "jsonb" : "json";
    }

    static String cannotCall(String function, String argument) {
        return "cannot call " + function + " on " + argument;
    }

    static void require(JsonValue value, JsonKind kind, String ifScalar, String otherwise) {
        if (value.kind() != kind) {
            throw new SqlException(INVALID_PARAMETER_VALUE, value.kind().isScalar() ? ifScalar : otherwise);
        }
    }

    private static @Nullable Bytes text(@Nullable JsonValue value) {
        return value == null ? null : value.asText();
    }
}
