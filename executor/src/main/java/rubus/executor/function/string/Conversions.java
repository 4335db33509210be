package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.Locale;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.string.Encoding;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Converts text to and from bytes in other character sets, and between the normal forms of Unicode.
public final class Conversions {
    private Conversions() {}

    @ScalarFunction(
            name = "convert_to",
            arguments = {"text", "name"},
            returns = "bytea",
            volatility = STABLE)
    static Bytes convertTo(Bytes text, String encoding) {
        return named(encoding, "destination").encode(text);
    }

    @ScalarFunction(
            name = "convert_from",
            arguments = {"bytea", "name"},
            returns = "text",
            volatility = STABLE)
    static Bytes convertFrom(Bytes bytes, String encoding) {
        Encoding source = named(encoding, "source");
        Bytes text = bytes;
        if (source != Encoding.UTF8) {
            BytesBuilder decoded = new BytesBuilder();
            for (ByteBuffer rest = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
                    rest.hasRemaining(); ) {
                source.decode(rest, true, decoded);
            }
            text = decoded.view();
        }
        Utf8.validate(text);
        return text;
    }

    @ScalarFunction(
            name = "convert",
            arguments = {"bytea", "name", "name"},
            returns = "bytea",
            volatility = STABLE)
    static Bytes convert(Bytes bytes, String from, String to) {
        return convertTo(convertFrom(bytes, from), to);
    }

    @ScalarFunction(
            name = "length",
            arguments = {"bytea", "name"},
            returns = "int4",
            volatility = STABLE)
    static int characters(Bytes bytes, String encoding) {
        return Utf8.length(convertFrom(bytes, encoding));
    }

    @ScalarFunction(
            name = "normalize",
            arguments = {"text", "form text = NFC"},
            returns = "text")
    static String normalize(String text, String form) {
        return Normalizer.normalize(text, normalForm(form));
    }

    @ScalarFunction(
            name = "is_normalized",
            arguments = {"text", "form text = NFC"},
            returns = "bool")
    static boolean isNormalized(String text, String form) {
        return Normalizer.isNormalized(text, normalForm(form));
    }

    private static Normalizer.Form normalForm(String name) {
        try {
            return Normalizer.Form.valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid normalization form: " + name, e);
        }
    }

    private static Encoding named(String name, String role) {
        Encoding encoding = Encoding.named(name);
        if (encoding == null || !encoding.isWritable()) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid " + role + " encoding name \"" + name + "\"");
        }
        return encoding;
    }
}
