package rubus.executor.function.json;

import static java.util.Objects.requireNonNull;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Encoded;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.JsonTextWriter;
import rubus.catalog.type.json.JsonValue;
import rubus.catalog.type.json.JsonWriter;
import rubus.catalog.type.json.Jsonb;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Selection;

/// Turns JSON objects into rows, whose columns come from a composite type or from the query.
public final class JsonRecords {
    private final TypeContext context;

    private JsonRecords(TypeContext context) {
        this.context = context;
    }

    @ScalarFunction(
            name = "json_populate_record",
            arguments = {"base anyelement", "from_json json"},
            returns = "anyelement",
            volatility = STABLE)
    @ScalarFunction(
            name = "jsonb_populate_record",
            arguments = {"base anyelement", "from_json jsonb"},
            returns = "anyelement",
            volatility = STABLE)
    static AnyValue populate(@Nullable AnyValue base, @Nullable JsonValue object, CallSite site, TypeContext context) {
        requireColumns(site, base, "_populate_record");
        return object == null ? requireNonNull(base) : new JsonRecords(context).row(site.resultType(), base, object);
    }

    @ScalarFunction(name = "json_to_record", arguments = "json", returns = "record", volatility = STABLE)
    @ScalarFunction(name = "jsonb_to_record", arguments = "jsonb", returns = "record", volatility = STABLE)
    static AnyValue toRecord(JsonValue object, CallSite site, TypeContext context) {
        requireColumns(site, null, "_to_record");
        return new JsonRecords(context).row(site.resultType(), null, object);
    }

    @TableFunction(
            name = "json_populate_recordset",
            arguments = {"base anyelement", "from_json json"},
            columns = "anyelement",
            volatility = STABLE)
    @TableFunction(
            name = "jsonb_populate_recordset",
            arguments = {"base anyelement", "from_json jsonb"},
            columns = "anyelement",
            volatility = STABLE)
    static Stream<AnyValue> populateAll(@Nullable AnyValue base, JsonValue array, CallSite site, TypeContext context) {
        requireColumns(site, base, "_populate_recordset");
        return new JsonRecords(context)
                .rows(site.resultType(), base, array, JsonAccess.prefix(array) + "_populate_recordset");
    }

    @TableFunction(name = "json_to_recordset", arguments = "json", columns = "record", volatility = STABLE)
    @TableFunction(name = "jsonb_to_recordset", arguments = "jsonb", columns = "record", volatility = STABLE)
    static Stream<AnyValue> toRecords(JsonValue array, CallSite site, TypeContext context) {
        requireColumns(site, null, "_to_recordset");
        return new JsonRecords(context)
                .rows(site.resultType(), null, array, JsonAccess.prefix(array) + "_to_recordset");
    }

    private static void requireColumns(CallSite site, @Nullable AnyValue base, String suffix) {
        String function = site.arguments().getLast() + suffix;
        if (!(site.resultType().baseType() instanceof RecordType)) {
            throw new SqlException(DATATYPE_MISMATCH, "first argument of " + function + " must be a row type");
        }
        if (site.resultType() == Types.RECORD && (base == null || base.isNull())) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "could not determine row type for result of " + function)
                    .hint(
                            "Provide a non-null record argument, or call the function in the FROM clause using a column definition list.");
        }
    }

    private Stream<AnyValue> rows(DataType type, @Nullable AnyValue base, JsonValue array, String function) {
        boolean binary = array instanceof Jsonb;
        JsonAccess.require(
                array,
                JsonKind.ARRAY,
                JsonAccess.cannotCall(function, binary ? "a non-array" : "a scalar"),
                JsonAccess.cannotCall(function, binary ? "a non-array" : "an object"));
        String notObjects = "argument of " + function + " must be an array of objects";
        return array.elements().stream().map(object -> {
            JsonAccess.require(object, JsonKind.OBJECT, notObjects, notObjects);
            return row(type, base, object);
        });
    }

    /// @param base gives the fields that the object does not have
    private AnyValue row(DataType type, @Nullable AnyValue base, JsonValue object) {
        JsonAccess.require(
                object,
                JsonKind.OBJECT,
                JsonAccess.cannotCall("populate_composite", "a scalar"),
                JsonAccess.cannotCall("populate_composite", "an array"));
        RecordValue old = base == null || base.isNull() ? null : RecordValue.from(base.bytes());
        List<AnyValue> defaults = old == null ? List.of() : old.fields(context);
        List<RowField> fields = new ArrayList<>(((RecordType) type.baseType()).fields(context));
        if (type == Types.RECORD) {
            requireNonNull(old)
                    .names(context)
                    .forEach(name -> fields.add(new RowField(
                            name, SqlType.of(defaults.get(fields.size()).type()))));
        }
        Map<Bytes, JsonValue> members = new HashMap<>();
        object.members().forEach(member -> members.put(member.key(), member.value()));
        List<AnyValue> values = new ArrayList<>();
        for (RowField field : fields) {
            JsonValue given = members.get(Bytes.of(field.name()));
            AnyValue fallback = values.size() < defaults.size() ? defaults.get(values.size()) : null;
            values.add(given == null && fallback != null ? fallback : convert(given, field, fallback));
        }
        List<String> names = fields.stream().map(RowField::name).toList();
        return checked(type, type.isUserDefined() ? RecordValue.of(type, values) : RecordValue.named(names, values));
    }

    private AnyValue convert(@Nullable JsonValue given, RowField field, @Nullable AnyValue old) {
        SqlType type = field.type();
        DataType base = type.type().baseType();
        if (given == null || given.kind() == JsonKind.NULL) {
            return AnyValue.input(type, null, context);
        }
        if (base == Types.JSON || base == Types.JSONB) {
            JsonWriter text = new JsonTextWriter(JsonTextWriter.Spacing.COMPACT);
            text.value(given);
            return AnyValue.input(type, text.result().bytes(), context);
        }
        if (given.kind() == JsonKind.STRING || !JsonEncoder.hasParts(base) || base == Types.RECORD) {
            return AnyValue.input(type, given.asText(), context);
        }
        return base instanceof RecordType ? row(type.type(), old, given) : checked(type.type(), array(given, field));
    }

    /// The first element at each level decides how many dimensions there are.
    private ArrayValue array(JsonValue given, RowField field) {
        SqlType type = field.type().base();
        RowField element = new RowField(
                field.name(), new SqlType(requireNonNull(type.type().elementType()), type.typmod()));
        List<ArrayShape.Dimension> dimensions = new ArrayList<>();
        List<JsonValue> level = List.of(given);
        do {
            List<JsonValue> below = new ArrayList<>();
            int length = level.getFirst().elements().size();
            for (JsonValue part : level) {
                if (part.kind() != JsonKind.ARRAY) {
                    throw new SqlException(INVALID_TEXT_REPRESENTATION, "expected JSON array")
                            .hint("See the value of key \"" + field.name() + "\".");
                }
                List<? extends JsonValue> elements = part.elements();
                if (elements.size() != length) {
                    throw new SqlException(INVALID_TEXT_REPRESENTATION, "malformed JSON array")
                            .detail("Multidimensional arrays must have sub-arrays with matching dimensions.");
                }
                below.addAll(elements);
            }
            dimensions.add(new ArrayShape.Dimension(1, length));
            level = below;
        } while (!level.isEmpty() && level.getFirst().kind() == JsonKind.ARRAY);
        ArrayBuilder array = new ArrayBuilder(element.type().type());
        level.forEach(value -> array.add(convert(value, element, null)));
        return array.build(new ArrayShape(dimensions));
    }

    private AnyValue checked(DataType type, Encoded content) {
        AnyValue value = AnyValue.of(type, content);
        if (type.domainBase() != null) {
            context.checkDomain(type, value.vector(), Selection.firstRows(1));
        }
        return value;
    }
}
