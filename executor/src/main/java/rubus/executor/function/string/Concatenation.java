package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.STABLE;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.builtin.Types;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;

/// Joins strings, and values of any type as their text.
public final class Concatenation {
    private Concatenation() {}

    @ScalarFunction(
            name = "textcat",
            operator = "||",
            arguments = {"text", "text"},
            returns = "text")
    @ScalarFunction(
            name = "byteacat",
            operator = "||",
            arguments = {"bytea", "bytea"},
            returns = "bytea")
    static void join(BytesBuilder out, Bytes left, Bytes right) {
        Lengths.checked((long) left.length() + right.length());
        out.append(left);
        out.append(right);
    }

    @ScalarFunction(
            name = "textanycat",
            operator = "||",
            arguments = {"text", "anynonarray"},
            returns = "text",
            volatility = STABLE)
    @ScalarFunction(
            name = "anytextcat",
            operator = "||",
            arguments = {"anynonarray", "text"},
            returns = "text",
            volatility = STABLE)
    static void joinAsText(BytesBuilder out, AnyValue left, AnyValue right, FunctionContext context) {
        appendAsText(out, left, context);
        appendAsText(out, right, context);
    }

    @ScalarFunction(name = "concat", arguments = "any...", returns = "text", volatility = STABLE)
    static void concat(BytesBuilder out, FunctionContext context, AnyValue[] values) {
        concatWithSeparator(out, context, Bytes.EMPTY, values);
    }

    @ScalarFunction(
            name = "concat_ws",
            arguments = {"text", "any..."},
            returns = "text",
            volatility = STABLE)
    static void concatWithSeparator(BytesBuilder out, FunctionContext context, Bytes separator, AnyValue[] values) {
        Bytes pending = Bytes.EMPTY;
        for (AnyValue value : values) {
            if (!value.isNull()) {
                out.append(pending);
                value.print(out, context);
                pending = separator;
            }
        }
    }

    @ScalarFunction(
            name = "repeat",
            arguments = {"text", "int4"},
            returns = "text")
    static void repeat(BytesBuilder out, Bytes text, int times) {
        int length = Lengths.checked((long) text.length() * Math.max(times, 0));
        if (length > 0) {
            int start = out.extend(length);
            byte[] array = out.array();
            System.arraycopy(text.array(), text.offset(), array, start, text.length());
            for (int filled = text.length(); filled < length; filled *= 2) {
                System.arraycopy(array, start, array, start + filled, Math.min(filled, length - filled));
            }
        }
    }

    /// Appends what a cast to text gives, which for a boolean is a whole word.
    static void appendAsText(BytesBuilder out, AnyValue value, FunctionContext context) {
        if (value.type().baseType() == Types.BOOL) {
            out.append(Boolean.toString(((LongVector) value.vector()).getBoolean(value.row())));
        } else {
            value.print(out, context);
        }
    }
}
