package rubus.executor.function.json;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.IntrinsicFunction;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.JsonTextWriter;
import rubus.catalog.type.json.JsonValue;
import rubus.catalog.type.json.JsonWriter;
import rubus.catalog.type.json.Jsonb;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Makes changed copies of JSON values.
public final class JsonEditing {
    private JsonEditing() {}

    /// Two objects are merged. Anything else that is not an array counts as an array of itself.
    @ScalarFunction(
            name = "jsonb_concat",
            operator = "||",
            arguments = {"jsonb", "jsonb"},
            returns = "jsonb")
    static Jsonb concatenate(Jsonb left, Jsonb right) {
        if (left.kind() == JsonKind.OBJECT && right.kind() == JsonKind.OBJECT) {
            return Jsonb.ofMembers(Stream.concat(left.members().stream(), right.members().stream()));
        }
        return Jsonb.ofElements(Stream.of(left, right)
                .flatMap(side -> side.kind() == JsonKind.ARRAY ? side.elements().stream() : Stream.of(side)));
    }

    @ScalarFunction(
            name = "jsonb_delete",
            operator = "-",
            arguments = {"jsonb", "text"},
            returns = "jsonb")
    static Jsonb deleteKey(Jsonb value, Bytes key) {
        return without(value, key::equals);
    }

    @ScalarFunction(
            name = "jsonb_delete",
            operator = "-",
            arguments = {"jsonb", "text[]"},
            returns = "jsonb")
    static Jsonb deleteKeys(Jsonb value, Strings keys) {
        return without(value, new HashSet<>(keys.flat())::contains);
    }

    private static Jsonb without(Jsonb value, Predicate<Bytes> unwanted) {
        refuseScalar(value, "cannot delete from scalar");
        return value.kind() == JsonKind.OBJECT
                ? Jsonb.ofMembers(value.members().stream().filter(member -> !unwanted.test(member.key())))
                : Jsonb.ofElements(value.elements().stream()
                        .filter(element -> element.kind() != JsonKind.STRING || !unwanted.test(element.content())));
    }

    @ScalarFunction(
            name = "jsonb_delete",
            operator = "-",
            arguments = {"jsonb", "int4"},
            returns = "jsonb")
    static Jsonb deleteElement(Jsonb value, int position) {
        JsonAccess.require(
                value, JsonKind.ARRAY, "cannot delete from scalar", "cannot delete from object using integer index");
        return new PathEdit(PathEdit.Action.DELETE, List.of(Bytes.of(Integer.toString(position))), value).apply(value);
    }

    @ScalarFunction(
            name = "jsonb_delete_path",
            operator = "#-",
            arguments = {"jsonb", "text[]"},
            returns = "jsonb")
    static Jsonb deletePath(Jsonb value, Strings path) {
        refuseScalar(value, "cannot delete path in scalar");
        return value.size() == 0 ? value : new PathEdit(PathEdit.Action.DELETE, path.flat(), value).apply(value);
    }

    @ScalarFunction(
            name = "jsonb_set",
            arguments = {"jsonb_in jsonb", "path text[]", "replacement jsonb", "create_if_missing bool = true"},
            returns = "jsonb")
    static Jsonb set(Jsonb value, Strings path, Jsonb replacement, boolean create) {
        refuseScalar(value, "cannot set path in scalar");
        return (value.size() == 0 && !create)
                ? value
                : new PathEdit(create ? PathEdit.Action.SET : PathEdit.Action.REPLACE, path.flat(), replacement)
                        .apply(value);
    }

    @ScalarFunction(
            name = "jsonb_set_lax",
            arguments = {
                "jsonb_in jsonb",
                "path text[]",
                "replacement jsonb",
                "create_if_missing bool = true",
                "null_value_treatment text = use_json_null"
            },
            returns = "jsonb")
    static Jsonb setLax(
            Jsonb value, Strings path, @Nullable Jsonb replacement, boolean create, @Nullable String treatment) {
        if (replacement != null && treatment != null) {
            return set(value, path, replacement, create);
        }
        return switch (Objects.toString(treatment, "")) {
            case "use_json_null" -> set(value, path, Jsonb.build(JsonWriter::nullValue), create);
            case "delete_key" -> deletePath(value, path);
            case "return_target" -> value;
            case "raise_exception" ->
                throw new SqlException(NULL_VALUE_NOT_ALLOWED, "JSON value must not be null")
                        .detail("Exception was raised because null_value_treatment is \"raise_exception\".");
            default ->
                throw new SqlException(
                        INVALID_PARAMETER_VALUE,
                        "null_value_treatment must be \"delete_key\", \"return_target\", \"use_json_null\", or \"raise_exception\"");
        };
    }

    @ScalarFunction(
            name = "jsonb_insert",
            arguments = {"jsonb_in jsonb", "path text[]", "replacement jsonb", "insert_after bool = false"},
            returns = "jsonb")
    static Jsonb insert(Jsonb value, Strings path, Jsonb added, boolean after) {
        refuseScalar(value, "cannot set path in scalar");
        return new PathEdit(after ? PathEdit.Action.INSERT_AFTER : PathEdit.Action.INSERT_BEFORE, path.flat(), added)
                .apply(value);
    }

    /// A NULL is taken for an empty array if the first subscript is an integer, and otherwise for an empty object.
    @IntrinsicFunction(Intrinsic.JSON_ASSIGN)
    static Jsonb assign(@Nullable Jsonb old, @Nullable Jsonb value, TypeContext context, AnyValue[] subscripts) {
        if (Stream.of(subscripts).anyMatch(AnyValue::isNull)) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "jsonb subscript in assignment must not be null");
        }
        Jsonb empty =
                subscripts[0].type() == Types.INT4 ? Jsonb.ofElements(Stream.empty()) : Jsonb.ofMembers(Stream.empty());
        return new PathEdit(
                        PathEdit.Action.ASSIGN,
                        Strings.of(subscripts, context).all(),
                        value != null ? value : Jsonb.build(JsonWriter::nullValue))
                .apply(old != null ? old : empty);
    }

    @ScalarFunction(name = "json_strip_nulls", arguments = "json", returns = "json")
    @ScalarFunction(name = "jsonb_strip_nulls", arguments = "jsonb", returns = "jsonb")
    static JsonValue stripNulls(JsonValue value, CallSite site) {
        JsonWriter out = JsonEncoder.writerFor(site.resultType(), JsonTextWriter.Spacing.COMPACT);
        copyWithoutNulls(value, out);
        return out.result();
    }

    private static void copyWithoutNulls(JsonValue value, JsonWriter out) {
        switch (value.kind()) {
            case NULL, BOOLEAN, NUMBER, STRING -> value.copyTo(out);
            case ARRAY -> {
                out.beginArray();
                value.elements().forEach(element -> copyWithoutNulls(element, out));
                out.end();
            }
            case OBJECT -> {
                out.beginObject();
                for (JsonValue.Member member : value.members()) {
                    if (member.value().kind() != JsonKind.NULL) {
                        out.key(member.key());
                        copyWithoutNulls(member.value(), out);
                    }
                }
                out.end();
            }
        }
    }

    @ScalarFunction(name = "jsonb_pretty", arguments = "jsonb", returns = "text")
    static JsonValue pretty(Jsonb value) {
        JsonWriter out = JsonTextWriter.indenting();
        value.copyTo(out);
        return out.result();
    }

    private static void refuseScalar(Jsonb value, String message) {
        if (value.kind().isScalar()) {
            throw new SqlException(INVALID_PARAMETER_VALUE, message);
        }
    }
}
