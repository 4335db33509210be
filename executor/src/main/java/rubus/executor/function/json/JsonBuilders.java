package rubus.executor.function.json;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.catalog.function.CastContext.EXPLICIT;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.JsonTextWriter;
import rubus.catalog.type.json.JsonValue;
import rubus.catalog.type.json.JsonWriter;
import rubus.catalog.type.json.Jsonb;
import rubus.executor.function.number.NumberCasts;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;

/// Makes JSON of SQL values, and casts it back.
public final class JsonBuilders {
    private static final JsonTextWriter.Spacing SPACED = JsonTextWriter.Spacing.of(", ", " : ", "");
    private static final JsonTextWriter.Spacing LINE_BY_LINE = JsonTextWriter.Spacing.of(",\n ", ":", "");

    private JsonBuilders() {}

    @ScalarFunction(name = "to_json", arguments = "anyelement", returns = "json", volatility = STABLE)
    @ScalarFunction(name = "to_jsonb", arguments = "anyelement", returns = "jsonb", volatility = STABLE)
    @ScalarFunction(name = "row_to_json", arguments = "record", returns = "json", volatility = STABLE)
    @ScalarFunction(name = "array_to_json", arguments = "anyarray", returns = "json", volatility = STABLE)
    @ScalarFunction(name = "jsonb", arguments = "json", returns = "jsonb", cast = ASSIGNMENT)
    @ScalarFunction(name = "json", arguments = "jsonb", returns = "json", cast = ASSIGNMENT)
    static JsonValue encode(AnyValue value, CallSite site, TypeContext context) {
        return encodeInLines(value, false, site, context);
    }

    @ScalarFunction(
            name = "row_to_json",
            arguments = {"record", "bool"},
            returns = "json",
            volatility = STABLE)
    @ScalarFunction(
            name = "array_to_json",
            arguments = {"anyarray", "bool"},
            returns = "json",
            volatility = STABLE)
    static JsonValue encodeInLines(AnyValue value, boolean inLines, CallSite site, TypeContext context) {
        JsonWriter out =
                JsonEncoder.writerFor(site.resultType(), inLines ? LINE_BY_LINE : JsonTextWriter.Spacing.COMPACT);
        new JsonEncoder(out, context).value(value);
        return out.result();
    }

    @ScalarFunction(name = "json_build_array", returns = "json", volatility = STABLE)
    @ScalarFunction(name = "jsonb_build_array", returns = "jsonb", volatility = STABLE)
    @ScalarFunction(name = "json_build_array", arguments = "any...", returns = "json", volatility = STABLE)
    @ScalarFunction(name = "jsonb_build_array", arguments = "any...", returns = "jsonb", volatility = STABLE)
    static JsonValue buildArray(CallSite site, TypeContext context, AnyValue[] elements) {
        JsonWriter out = JsonEncoder.writerFor(site.resultType(), SPACED);
        JsonEncoder encoder = new JsonEncoder(out, context);
        out.beginArray();
        for (AnyValue element : elements) {
            encoder.value(element);
        }
        out.end();
        return out.result();
    }

    @ScalarFunction(name = "json_build_object", returns = "json", volatility = STABLE)
    @ScalarFunction(name = "jsonb_build_object", returns = "jsonb", volatility = STABLE)
    @ScalarFunction(name = "json_build_object", arguments = "any...", returns = "json", volatility = STABLE)
    @ScalarFunction(name = "jsonb_build_object", arguments = "any...", returns = "jsonb", volatility = STABLE)
    static JsonValue buildObject(CallSite site, TypeContext context, AnyValue[] pairs) {
        if (pairs.length % 2 != 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "argument list must have even number of elements")
                    .hint("The arguments of " + site.resultType()
                            + "_build_object() must consist of alternating keys and values.");
        }
        JsonWriter out = JsonEncoder.writerFor(site.resultType(), SPACED);
        JsonEncoder encoder = new JsonEncoder(out, context);
        out.beginObject();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i].isNull()) {
                throw site.resultType() == Types.JSONB
                        ? new SqlException(INVALID_PARAMETER_VALUE, "argument " + (i + 1) + ": key must not be null")
                        : new SqlException(INVALID_PARAMETER_VALUE, "argument " + (i + 1) + " cannot be null")
                                .hint("Object keys should be text.");
            }
            out.key(encoder.keyText(pairs[i]));
            encoder.value(pairs[i + 1]);
        }
        out.end();
        return out.result();
    }

    @ScalarFunction(name = "json_object", arguments = "text[]", returns = "json")
    @ScalarFunction(name = "jsonb_object", arguments = "text[]", returns = "jsonb")
    static JsonValue objectOfPairs(ArrayValue array, CallSite site) {
        Strings pairs = Strings.from(array);
        if (pairs.rank() > 2) {
            throw Strings.wrongRank();
        }
        if (pairs.rank() == 2 ? array.shape().dimension(1).length() != 2 : array.size() % 2 != 0) {
            throw new SqlException(
                    ARRAY_ELEMENT_ERROR,
                    "array must have " + (pairs.rank() == 2 ? "two columns" : "even number of elements"));
        }
        return objectOfStrings(
                array.size() / 2, i -> pairs.all().get(2 * i), i -> pairs.all().get(2 * i + 1), site);
    }

    @ScalarFunction(
            name = "json_object",
            arguments = {"text[]", "text[]"},
            returns = "json")
    @ScalarFunction(
            name = "jsonb_object",
            arguments = {"text[]", "text[]"},
            returns = "jsonb")
    static JsonValue objectOfLists(Strings keys, Strings values, CallSite site) {
        if (keys.rank() != values.rank()) {
            throw Strings.wrongRank();
        }
        if (keys.flat().size() != values.all().size()) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "mismatched array dimensions");
        }
        return objectOfStrings(keys.all().size(), keys.all()::get, values.all()::get, site);
    }

    private static JsonValue objectOfStrings(
            int size, IntFunction<@Nullable Bytes> keys, IntFunction<@Nullable Bytes> values, CallSite site) {
        JsonWriter out = JsonEncoder.writerFor(site.resultType(), SPACED);
        out.beginObject();
        for (int i = 0; i < size; i++) {
            Bytes key = keys.apply(i);
            Bytes value = values.apply(i);
            if (key == null) {
                throw new SqlException(NULL_VALUE_NOT_ALLOWED, "null value not allowed for object key");
            }
            out.key(key);
            if (value == null) {
                out.nullValue();
            } else {
                out.string(value);
            }
        }
        out.end();
        return out.result();
    }

    @ScalarFunction(name = "bool", arguments = "jsonb", returns = "bool", cast = EXPLICIT)
    static boolean toBoolean(Jsonb value) {
        return require(value, JsonKind.BOOLEAN, Types.BOOL).isTrue();
    }

    @ScalarFunction(name = "numeric", arguments = "jsonb", returns = "numeric", cast = EXPLICIT)
    static Decimal toNumeric(Jsonb value, CallSite site) {
        return require(value, JsonKind.NUMBER, site.resultType()).number();
    }

    @ScalarFunction(name = "int2", arguments = "jsonb", returns = "int2", cast = EXPLICIT)
    @ScalarFunction(name = "int4", arguments = "jsonb", returns = "int4", cast = EXPLICIT)
    @ScalarFunction(name = "int8", arguments = "jsonb", returns = "int8", cast = EXPLICIT)
    static long toInteger(Jsonb value, CallSite site) {
        return NumberCasts.toInteger(toNumeric(value, site), site.resultType());
    }

    @ScalarFunction(name = "float4", arguments = "jsonb", returns = "float4", cast = EXPLICIT)
    @ScalarFunction(name = "float8", arguments = "jsonb", returns = "float8", cast = EXPLICIT)
    static AnyValue toFloat(Jsonb value, CallSite site, TypeContext context) {
        return AnyValue.input(
                site.result(),
                require(value, JsonKind.NUMBER, site.resultType()).content(),
                context);
    }

    private static Jsonb require(Jsonb value, JsonKind kind, DataType target) {
        if (value.kind() != kind) {
            String found =
                    value.kind() == JsonKind.NUMBER ? "numeric" : value.kind().toString();
            throw new SqlException(INVALID_PARAMETER_VALUE, "cannot cast jsonb " + found + " to type " + target);
        }
        return value;
    }
}
