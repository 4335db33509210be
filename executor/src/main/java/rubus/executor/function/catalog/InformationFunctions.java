package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// What `information_schema` needs beside the catalogs. Clients call these too.
public final class InformationFunctions {
    /// A typmod of a string or `numeric` counts the header of the value too.
    private static final int HEADER_BYTES = 4;

    private static final int MAX_CHARACTER_BYTES = 4;
    private static final long MAX_VALUE_BYTES = 1L << 30;
    private static final long DEFAULT_FRACTION_DIGITS = 6;
    private static final Pattern PRECISION = Pattern.compile("\\((\\d+)(?:,(-?\\d+))?\\)");

    record Element(AnyValue value, int place) {}

    private InformationFunctions() {}

    @TableFunction(
            name = "information_schema._pg_expandarray",
            arguments = "anyarray",
            columns = {"x anyelement", "n int4"},
            volatility = IMMUTABLE)
    static Stream<Element> expand(ArrayValue array) {
        Vector elements = array.elements();
        return IntStream.range(0, array.size())
                .mapToObj(row -> new Element(new AnyValue(array.elementType(), elements, row), row + 1));
    }

    /// The place, from 1, that a table's column has in an index.
    @ScalarFunction(
            name = "information_schema._pg_index_position",
            arguments = {"oid", "int2"},
            returns = "int4",
            volatility = STABLE)
    static @Nullable Long indexPosition(FunctionContext context, int oid, int column) {
        IndexDescriptor index = IndexProperties.index(context, oid);
        int place = index == null ? -1 : index.columns().indexOf(column - 1);
        return place < 0 ? null : Long.valueOf(place + 1L);
    }

    /// Given a row of `pg_attribute` and that of its type, the type that is left when a domain is looked through.
    @ScalarFunction(
            name = "information_schema._pg_truetypid",
            arguments = {"record", "record"},
            returns = "oid",
            volatility = STABLE)
    static AnyValue baseType(FunctionContext context, RecordValue attribute, RecordValue type) {
        return isDomain(type, context)
                ? field(type, "typbasetype", Types.OID, context)
                : field(attribute, "atttypid", Types.OID, context);
    }

    @ScalarFunction(
            name = "information_schema._pg_truetypmod",
            arguments = {"record", "record"},
            returns = "int4",
            volatility = STABLE)
    static AnyValue baseTypmod(FunctionContext context, RecordValue attribute, RecordValue type) {
        return isDomain(type, context)
                ? field(type, "typtypmod", Types.INT4, context)
                : field(attribute, "atttypmod", Types.INT4, context);
    }

    /// A name that is unique among overloads, cut so that the OID survives.
    @ScalarFunction(
            name = "nameconcatoid",
            arguments = {"name", "oid"},
            returns = "name")
    static String specificName(Bytes name, int oid) {
        String suffix = "_" + Integer.toUnsignedString(oid);
        return Utf8.clip(name, Relation.MAX_NAME_BYTES - suffix.length()) + suffix;
    }

    @ScalarFunction(
            name = "information_schema._pg_char_max_length",
            arguments = {"oid", "int4"},
            returns = "int4")
    static @Nullable Long maxCharacters(int type, int typmod) {
        if (typmod >= 0 && (type == Types.BIT.oid() || type == Types.VARBIT.oid())) {
            return (long) typmod;
        }
        boolean limited = typmod >= 0 && (type == Types.BPCHAR.oid() || type == Types.VARCHAR.oid());
        return limited ? Long.valueOf((long) typmod - HEADER_BYTES) : null;
    }

    @ScalarFunction(
            name = "information_schema._pg_char_octet_length",
            arguments = {"oid", "int4"},
            returns = "int4")
    static @Nullable Long maxBytes(int type, int typmod) {
        if (type != Types.BPCHAR.oid() && type != Types.VARCHAR.oid() && type != Types.TEXT.oid()) {
            return null;
        }
        Long characters = maxCharacters(type, typmod);
        return characters == null ? MAX_VALUE_BYTES : characters * MAX_CHARACTER_BYTES;
    }

    @ScalarFunction(
            name = "information_schema._pg_numeric_precision",
            arguments = {"oid", "int4"},
            returns = "int4")
    static @Nullable Long precision(FunctionContext context, int type, int typmod) {
        return switch (builtInName(context, type)) {
            case "int2" -> Long.valueOf(Short.SIZE);
            case "int4" -> Long.valueOf(Integer.SIZE);
            case "int8" -> Long.valueOf(Long.SIZE);
            case "float4" -> Long.valueOf(Float.PRECISION);
            case "float8" -> Long.valueOf(Double.PRECISION);
            case "numeric" -> modifier(Types.NUMERIC, typmod, 1);
            default -> null;
        };
    }

    @ScalarFunction(
            name = "information_schema._pg_numeric_precision_radix",
            arguments = {"oid", "int4"},
            returns = "int4")
    static @Nullable Long radix(FunctionContext context, int type, int typmod) {
        if (type == Types.NUMERIC.oid()) {
            return 10L;
        }
        return precision(context, type, typmod) == null ? null : Long.valueOf(2);
    }

    @ScalarFunction(
            name = "information_schema._pg_numeric_scale",
            arguments = {"oid", "int4"},
            returns = "int4")
    static @Nullable Long scale(FunctionContext context, int type, int typmod) {
        return switch (builtInName(context, type)) {
            case "int2", "int4", "int8" -> Long.valueOf(0);
            case "numeric" -> modifier(Types.NUMERIC, typmod, 2);
            default -> null;
        };
    }

    @ScalarFunction(
            name = "information_schema._pg_datetime_precision",
            arguments = {"oid", "int4"},
            returns = "int4")
    static @Nullable Long fractionDigits(FunctionContext context, int type, int typmod) {
        return switch (builtInName(context, type)) {
            case "date" -> Long.valueOf(0);
            case "time", "timetz", "timestamp", "timestamptz" ->
                Long.valueOf(typmod < 0 ? DEFAULT_FRACTION_DIGITS : typmod);
            case "interval" -> Objects.requireNonNullElse(modifier(Types.INTERVAL, typmod, 1), DEFAULT_FRACTION_DIGITS);
            default -> null;
        };
    }

    /// The fields of an interval, such as `DAY TO SECOND(3)`.
    @ScalarFunction(
            name = "information_schema._pg_interval_type",
            arguments = {"oid", "int4"},
            returns = "text")
    static @Nullable String intervalFields(int type, int typmod) {
        String name = type == Types.INTERVAL.oid() ? Types.INTERVAL.displayName(typmod) : "";
        int space = name.indexOf(' ');
        return space < 0 ? null : name.substring(space + 1).toUpperCase(Locale.ROOT);
    }

    private static String builtInName(FunctionContext context, int oid) {
        DataType type = context.catalog().types().byOid(oid);
        return type == null ? "" : type.name();
    }

    /// The first or second number in parentheses after the type's name.
    private static @Nullable Long modifier(DataType type, int typmod, int place) {
        Matcher numbers = PRECISION.matcher(type.displayName(typmod));
        return numbers.find() ? Long.valueOf(numbers.group(place)) : null;
    }

    private static boolean isDomain(RecordValue type, FunctionContext context) {
        AnyValue kind = field(type, "typtype", Types.CHAR, context);
        return !kind.isNull() && ((LongVector) kind.vector()).get(kind.row()) == 'd';
    }

    private static AnyValue field(RecordValue row, String name, DataType type, FunctionContext context) {
        int place = row.names(context).indexOf(name);
        AnyValue value = place < 0 ? null : row.field(place, context);
        if (value == null || value.type() != type) {
            throw new SqlException(DATATYPE_MISMATCH, "record has no field \"" + name + "\" of type " + type);
        }
        return value;
    }
}
