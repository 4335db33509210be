package rubus.executor.function.string;

import static java.nio.charset.StandardCharsets.UTF_8;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.CHARACTER_NOT_IN_REPERTOIRE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.UNTRANSLATABLE_CHARACTER;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Converts text to and from bytes in other character sets, and between the normal forms of Unicode.
public final class Conversions {
    /// PostgreSQL's names, without punctuation, for the sets that Java calls something else.
    private static final Map<String, String> JAVA_NAMES = Map.ofEntries(
            Map.entry("UNICODE", "UTF-8"),
            Map.entry("SQLASCII", "UTF-8"),
            Map.entry("LATIN6", "ISO-8859-10"),
            Map.entry("LATIN7", "ISO-8859-13"),
            Map.entry("KOI8R", "KOI8-R"),
            Map.entry("KOI8U", "KOI8-U"),
            Map.entry("WIN866", "IBM866"));

    private static final Pattern KNOWN_FAMILIES =
            Pattern.compile("UTF8|LATIN\\d+|ISO8859\\d+|WIN(DOWS)?\\d+|EUC(JP|KR|CN|TW)|SJIS|BIG5|GBK|GB18030");

    private Conversions() {}

    @ScalarFunction(
            name = "convert_to",
            arguments = {"text", "name"},
            returns = "bytea",
            volatility = STABLE)
    static Bytes convertTo(Bytes text, String encoding) {
        Charset charset = charset(encoding, "destination");
        if (charset.equals(UTF_8)) {
            return text;
        }
        CharBuffer characters = CharBuffer.wrap(text.toString());
        try {
            ByteBuffer encoded = charset.newEncoder().encode(characters);
            return new Bytes(encoded.array(), encoded.arrayOffset(), encoded.limit());
        } catch (CharacterCodingException e) {
            String bytes = hex(Utf8.prefix(Bytes.of(characters.toString()), 1));
            throw new SqlException(
                    UNTRANSLATABLE_CHARACTER,
                    "character with byte sequence %s in encoding \"UTF8\" has no equivalent in encoding \"%s\""
                            .formatted(bytes, encoding.toUpperCase(Locale.ROOT)),
                    e);
        }
    }

    @ScalarFunction(
            name = "convert_from",
            arguments = {"bytea", "name"},
            returns = "text",
            volatility = STABLE)
    static Bytes convertFrom(Bytes bytes, String encoding) {
        Charset charset = charset(encoding, "source");
        ByteBuffer input = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
        try {
            Bytes text = charset.equals(UTF_8)
                    ? bytes
                    : Bytes.of(charset.newDecoder().decode(input).toString());
            Utf8.validate(text);
            return text;
        } catch (CharacterCodingException e) {
            throw new SqlException(
                    CHARACTER_NOT_IN_REPERTOIRE,
                    "invalid byte sequence for encoding \"%s\": %s"
                            .formatted(
                                    encoding.toUpperCase(Locale.ROOT),
                                    hex(new Bytes(bytes.array(), input.position(), 1))),
                    e);
        }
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

    private static Charset charset(String encoding, String role) {
        String name = encoding.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
        String javaName = JAVA_NAMES.getOrDefault(
                name, name.replaceFirst("^WIN(DOWS)?", "windows-").replaceFirst("^(ISO8859|EUC)", "$1_"));
        if (!(JAVA_NAMES.containsKey(name) || KNOWN_FAMILIES.matcher(name).matches())
                || !Charset.isSupported(javaName)) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid " + role + " encoding name \"" + encoding + "\"");
        }
        return Charset.forName(javaName);
    }

    private static String hex(Bytes bytes) {
        return HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(bytes.toArray());
    }
}
