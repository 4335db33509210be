package rubus.executor.function.json;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.List;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.DateTimePrinter;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.json.JsonTextWriter;
import rubus.catalog.type.json.JsonValue;
import rubus.catalog.type.json.JsonWriter;
import rubus.catalog.type.json.JsonbWriter;
import rubus.catalog.type.number.FloatType;
import rubus.catalog.type.number.IntegerType;
import rubus.catalog.type.system.OidType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Writes SQL values as JSON: arrays as arrays, rows as objects, and what is neither number nor boolean as a string.
final class JsonEncoder {
    private final JsonWriter out;
    private final TypeContext context;
    private final BytesBuilder text = new BytesBuilder();

    JsonEncoder(JsonWriter out, TypeContext context) {
        this.out = out;
        this.context = context;
    }

    /// A writer of `json`, whose outermost level has the given spacing, or of `jsonb`.
    static JsonWriter writerFor(DataType result, JsonTextWriter.Spacing spacing) {
        return result == Types.JSONB ? new JsonbWriter() : new JsonTextWriter(spacing);
    }

    static boolean hasParts(DataType type) {
        return type.baseType().elementType() != null || type.baseType() instanceof RecordType;
    }

    void value(AnyValue value) {
        DataType type = value.type().baseType();
        DataType element = type.elementType();
        if (value.isNull()) {
            out.nullValue();
        } else if (type == Types.BOOL) {
            out.bool(isTrue(value));
        } else if (type == Types.JSON || type == Types.JSONB) {
            out.value(JsonValue.from(value));
        } else if (element != null || type == Types.ANYARRAY) {
            Bytes array = value.bytes();
            array(new ArrayValue(
                    element != null ? element : requireNonNull(context.type(ArrayValue.elementOid(array))), array));
        } else if (type instanceof RecordType) {
            row(RecordValue.from(value.bytes()));
        } else {
            Bytes printed = scalarText(value);
            if (isNumber(type) && Ascii.isDigit(printed.at(printed.length() - 1))) {
                out.number(printed);
            } else {
                out.string(printed);
            }
        }
    }

    /// The text of a value, which is not NULL, as the key of an object.
    Bytes keyText(AnyValue key) {
        DataType type = key.type().baseType();
        if (hasParts(type) || type == Types.JSON || type == Types.JSONB) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "key value must be scalar, not array, composite, or json");
        }
        return type == Types.BOOL ? Bytes.of(Boolean.toString(isTrue(key))) : scalarText(key);
    }

    private void array(ArrayValue array) {
        ArrayShape shape = array.shape();
        dimension(array.elementType(), array.elements(), shape, 0, 0);
    }

    /// Writes the part of an array that begins at a position, and returns the position after it.
    private int dimension(DataType type, Vector elements, ArrayShape shape, int level, int first) {
        int next = first;
        out.beginArray();
        for (int i = 0; level < shape.rank() && i < shape.dimension(level).length(); i++) {
            if (level == shape.rank() - 1) {
                value(new AnyValue(type, elements, next++));
            } else {
                next = dimension(type, elements, shape, level + 1, next);
            }
        }
        out.end();
        return next;
    }

    private void row(RecordValue row) {
        List<String> names = row.names(context);
        List<AnyValue> fields = row.fields(context);
        out.beginObject();
        for (int i = 0; i < names.size(); i++) {
            out.key(Bytes.of(names.get(i)));
            value(fields.get(i));
        }
        out.end();
    }

    /// Valid until the next call. Dates and times are in ISO 8601 whatever the session's style.
    private Bytes scalarText(AnyValue value) {
        DataType type = value.type().baseType();
        text.clear();
        if (type == Types.DATE) {
            DateTimePrinter.printIsoDate((int) value.asLong(), text);
        } else if (type == Types.TIMESTAMP || type == Types.TIMESTAMPTZ) {
            DateTimePrinter.printIsoTimestamp(
                    value.asLong(), type == Types.TIMESTAMP ? null : TimeZones.ofSession(context), text);
        } else {
            value.print(text, context);
        }
        return text.view();
    }

    private static boolean isNumber(DataType type) {
        return (type instanceof IntegerType && !(type instanceof OidType))
                || type instanceof FloatType
                || type == Types.NUMERIC;
    }

    private static boolean isTrue(AnyValue value) {
        return value.asLong() != 0;
    }
}
