package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;

/// The function `format`, whose specifiers are `%[position$][-][width | * | *position$]type`.
public final class Formatting {
    private static final Pattern SPECIFIER = Pattern.compile(
            "%%|%(?:(?<position>\\d++)\\$)?(?<left>-*+)(?:(?<width>\\d++)|(?<star>\\*(?:(?<widthPosition>\\d++)\\$)?))?(?<type>.?)",
            Pattern.DOTALL);
    private static final String PERCENT_HINT = "For a single \"%\" use \"%%\".";

    private final AnyValue[] arguments;
    private final FunctionContext context;
    private int nextArgument;

    private Formatting(AnyValue[] arguments, FunctionContext context) {
        this.arguments = arguments;
        this.context = context;
    }

    @ScalarFunction(name = "format", arguments = "text", returns = "text", volatility = STABLE)
    static void formatAlone(BytesBuilder out, FunctionContext context, String template) {
        format(out, context, template, new AnyValue[0]);
    }

    @ScalarFunction(
            name = "format",
            arguments = {"text", "any..."},
            returns = "text",
            volatility = STABLE)
    static void format(BytesBuilder out, FunctionContext context, String template, AnyValue[] arguments) {
        Formatting formatting = new Formatting(arguments, context);
        Matcher specifier = SPECIFIER.matcher(template);
        int copied = 0;
        while (specifier.find()) {
            out.append(template.substring(copied, specifier.start()));
            formatting.append(specifier, out);
            copied = specifier.end();
        }
        out.append(template.substring(copied));
    }

    private void append(Matcher specifier, BytesBuilder out) {
        String type = specifier.group("type");
        if (type == null) {
            out.append("%");
            return;
        }
        if (type.isEmpty()) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "unterminated format() type specifier").hint(PERCENT_HINT);
        }
        if (!"sIL".contains(type)) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "unrecognized format() type specifier \"" + type + "\"")
                    .hint(PERCENT_HINT);
        }
        long width = width(specifier);
        Bytes text = Bytes.of(convert(type, argument(specifier.group("position"))));
        int length = Math.max(Lengths.checked(Math.abs(width)), Utf8.length(text));
        if (width < 0 || !specifier.group("left").isEmpty()) {
            Trimming.padEndWithSpaces(out, text, length);
        } else {
            Trimming.padStartWithSpaces(out, text, length);
        }
    }

    private long width(Matcher specifier) {
        if (specifier.group("star") == null) {
            String digits = specifier.group("width");
            return digits == null ? 0 : number(digits);
        }
        String text = argument(specifier.group("widthPosition"));
        return text == null ? 0 : number(text);
    }

    private static String convert(String type, @Nullable String value) {
        if (type.equals("L")) {
            return Quoting.nullable(value);
        }
        if (type.equals("s")) {
            return value == null ? "" : value;
        }
        if (value == null) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
        }
        return Quoting.identifier(value);
    }

    /// The text of the argument at a position, or else of the one after the last that was used.
    private @Nullable String argument(@Nullable String position) {
        long index = position == null ? nextArgument : number(position) - 1;
        if (index < 0) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "format specifies argument 0, but arguments are numbered from 1");
        }
        if (index >= arguments.length) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "too few arguments for format()");
        }
        nextArgument = (int) index + 1;
        AnyValue value = arguments[(int) index];
        return value.isNull() ? null : value.format(context);
    }

    private long number(String text) {
        return ((LongVector)
                        AnyValue.parse(SqlType.of(Types.INT4), text, context).vector())
                .get(0);
    }
}
