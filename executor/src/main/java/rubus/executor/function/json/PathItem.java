package rubus.executor.function.json;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_ARGUMENT_FOR_SQL_JSON_DATETIME_FUNCTION;
import static rubus.storage.error.SqlState.NON_NUMERIC_SQL_JSON_ITEM;

import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.JsonWriter;
import rubus.catalog.type.json.Jsonb;
import rubus.catalog.type.json.JsonbWriter;
import rubus.catalog.type.json.PathNode;
import rubus.catalog.type.number.Numerics;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.LongVector;

/// An item in the sequence that a path yields.
///
/// @param moment if it came from `.datetime()`, the date or time that its string stands for
record PathItem(Jsonb json, @Nullable AnyValue moment) {
    private static final Pattern MOMENT = Pattern.compile(
            "(\\d+-\\d\\d?-\\d\\d?)?(?:(?:^|(?<=\\d)[ T])(\\d\\d?:\\d\\d?:\\d\\d?(?:\\.\\d+)?) ?([-+]\\d\\d?(?::\\d\\d)?)?)?");

    private static final PathItem UNKNOWN = of(Jsonb.build(JsonWriter::nullValue));
    private static final PathItem TRUE = of(Jsonb.build(out -> out.bool(true)));
    private static final PathItem FALSE = of(Jsonb.build(out -> out.bool(false)));

    static PathItem of(Jsonb json) {
        return new PathItem(json, null);
    }

    static PathItem of(Decimal number) {
        return of(Jsonb.build(out -> out.number(Bytes.of(number.toString()))));
    }

    static PathItem of(@Nullable Boolean truth) {
        return truth == null ? UNKNOWN : truth ? TRUE : FALSE;
    }

    boolean is(JsonKind kind) {
        return moment == null && json.kind() == kind;
    }

    /// What a method makes of the item. `keyvalue`, which makes several, is not for here.
    PathItem apply(PathNode.Method method, FunctionContext context) {
        return switch (method) {
            case TYPE ->
                of(Jsonb.build(
                        out -> out.string(Bytes.of(String.valueOf(moment != null ? moment.type() : json.kind())))));
            case SIZE -> of(Decimal.of(is(JsonKind.ARRAY) ? json.size() : 1, 0));
            case ABS -> of(Decimal.of(number(method).toBigDecimal().abs()));
            case FLOOR -> of(Numerics.rescale(number(method), 0, RoundingMode.FLOOR));
            case CEILING -> of(Numerics.rescale(number(method), 0, RoundingMode.CEILING));
            case DOUBLE -> toDouble(context);
            case DATETIME -> toMoment(context);
            case KEYVALUE -> throw new IllegalArgumentException();
        };
    }

    static SqlException inapplicable(SqlState state, PathNode.Method method, String wanted) {
        return new SqlException(state, "jsonpath item method ." + method + "() can only be applied to " + wanted);
    }

    private Decimal number(PathNode.Method method) {
        if (!is(JsonKind.NUMBER)) {
            throw inapplicable(NON_NUMERIC_SQL_JSON_ITEM, method, "a numeric value");
        }
        return json.number();
    }

    private PathItem toDouble(FunctionContext context) {
        if (!is(JsonKind.NUMBER) && !is(JsonKind.STRING)) {
            throw inapplicable(NON_NUMERIC_SQL_JSON_ITEM, PathNode.Method.DOUBLE, "a string or numeric value");
        }
        double value;
        try {
            value = ((LongVector) AnyValue.input(SqlType.of(Types.FLOAT8), json.content(), context)
                            .vector())
                    .getDouble(0);
        } catch (SqlException _) {
            value = Double.NaN;
        }
        if (!Double.isFinite(value)) {
            throw new SqlException(
                    NON_NUMERIC_SQL_JSON_ITEM,
                    is(JsonKind.NUMBER)
                            ? "numeric argument of jsonpath item method .double() is out of range for type double precision"
                            : "string argument of jsonpath item method .double() is not a valid representation of a double precision number");
        }
        return is(JsonKind.NUMBER) ? this : of(Numerics.fromDouble(value, false));
    }

    private PathItem toMoment(FunctionContext context) {
        if (!is(JsonKind.STRING)) {
            throw inapplicable(INVALID_ARGUMENT_FOR_SQL_JSON_DATETIME_FUNCTION, PathNode.Method.DATETIME, "a string");
        }
        String text = json.content().toString();
        Matcher parts = MOMENT.matcher(text);
        SqlException unknown = new SqlException(
                INVALID_ARGUMENT_FOR_SQL_JSON_DATETIME_FUNCTION, "datetime format is not recognized: \"" + text + "\"");
        if (!parts.matches()) {
            throw unknown;
        }
        boolean zoned = parts.group(3) != null;
        DataType type = parts.group(1) == null
                ? zoned ? Types.TIMETZ : Types.TIME
                : parts.group(2) == null ? Types.DATE : zoned ? Types.TIMESTAMPTZ : Types.TIMESTAMP;
        try {
            AnyValue value = AnyValue.parse(SqlType.of(type), text, context);
            // It is shown with its own offset, not the session's.
            AnyValue local = zoned
                    ? AnyValue.parse(SqlType.of(type == Types.TIMETZ ? Types.TIME : Types.TIMESTAMP), text, context)
                    : value;
            String shown =
                    new JsonEncoder(new JsonbWriter(), context).keyText(local) + (zoned ? offset(parts.group(3)) : "");
            return new PathItem(Jsonb.build(out -> out.string(Bytes.of(shown))), value);
        } catch (SqlException _) {
            throw unknown;
        }
    }

    private static String offset(String written) {
        return written.replaceFirst("(?<=[-+])(\\d)\\b", "0$1") + (written.contains(":") ? "" : ":00");
    }

    /// The order of two items; null if they cannot be compared.
    @Nullable
    Integer compareWith(PathItem other, boolean usesZone, FunctionContext context) {
        if (moment != null || other.moment != null) {
            return moment == null || other.moment == null
                    ? null
                    : compareMoments(moment, other.moment, usesZone, context);
        }
        return json.kind() == other.json.kind() && json.kind().isScalar()
                ? (Integer) json.compareScalar(other.json)
                : null;
    }

    private static @Nullable Integer compareMoments(
            AnyValue left, AnyValue right, boolean usesZone, FunctionContext context) {
        for (List<DataType> family :
                List.of(List.of(Types.DATE, Types.TIMESTAMP, Types.TIMESTAMPTZ), List.of(Types.TIME, Types.TIMETZ))) {
            if (family.contains(left.type()) && family.contains(right.type())) {
                DataType common = family.get(Math.max(family.indexOf(left.type()), family.indexOf(right.type())));
                boolean allowed = usesZone || common != family.getLast();
                return widen(left, common, allowed, context).compareWith(widen(right, common, allowed, context));
            }
        }
        return null;
    }

    private static AnyValue widen(AnyValue value, DataType type, boolean allowed, FunctionContext context) {
        if (value.type() != type && !allowed) {
            throw new SqlException(
                            FEATURE_NOT_SUPPORTED,
                            "cannot convert value from " + value.type().name() + " to " + type.name()
                                    + " without time zone usage")
                    .hint("Use *_tz() function for time zone support.");
        }
        return value.type() == type ? value : AnyValue.parse(SqlType.of(type), value.format(context), context);
    }
}
