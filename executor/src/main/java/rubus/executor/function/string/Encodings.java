package rubus.executor.function.string;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.string.ByteaType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Writes bytes and integers as printable text, and reads the bytes back.
public final class Encodings {
    private static final int BASE64_LINE_LENGTH = 76;
    private static final Pattern WHITE_SPACE = Pattern.compile("[ \t\n\r]+");
    private static final Pattern NOT_BASE64 = Pattern.compile("[^A-Za-z0-9+/=]");

    private Encodings() {}

    @ScalarFunction(
            name = "encode",
            arguments = {"bytea", "text"},
            returns = "text")
    static void encode(BytesBuilder out, Bytes bytes, String format) {
        switch (format.toLowerCase(Locale.ROOT)) {
            case "hex" -> {
                Lengths.checked(2L * bytes.length());
                ByteaType.printHex(bytes, out);
            }
            case "base64" -> appendBase64(bytes, out);
            case "escape" -> appendEscaped(bytes, out);
            default -> throw unrecognized(format);
        }
    }

    @ScalarFunction(
            name = "decode",
            arguments = {"text", "text"},
            returns = "bytea")
    static void decode(BytesBuilder out, Bytes text, String format) {
        switch (format.toLowerCase(Locale.ROOT)) {
            case "hex" -> ByteaType.parseHex(text, out);
            case "base64" ->
                out.append(readBase64(WHITE_SPACE.matcher(text.toString()).replaceAll("")));
            case "escape" -> ByteaType.parseEscaped(text, out);
            default -> throw unrecognized(format);
        }
    }

    @ScalarFunction(name = "to_hex", arguments = "int4", returns = "text")
    static String intToHex(int value) {
        return Integer.toHexString(value);
    }

    @ScalarFunction(name = "to_hex", arguments = "int8", returns = "text")
    static String longToHex(long value) {
        return Long.toHexString(value);
    }

    private static void appendBase64(Bytes bytes, BytesBuilder out) {
        int bytesPerLine = BASE64_LINE_LENGTH / 4 * 3;
        Lengths.checked(Math.ceilDiv(bytes.length(), 3) * 4L + bytes.length() / bytesPerLine);
        for (int at = 0; at < bytes.length(); at += bytesPerLine) {
            Bytes line = bytes.slice(at, Math.min(at + bytesPerLine, bytes.length()));
            out.append(Bytes.of(Base64.getEncoder().encode(line.toArray())));
            if (line.length() == bytesPerLine) {
                out.appendByte('\n');
            }
        }
    }

    private static void appendEscaped(Bytes bytes, BytesBuilder out) {
        for (int i = 0; i < bytes.length(); i++) {
            byte value = bytes.at(i);
            if (value <= 0) {
                out.append(value == 0 ? "\\000" : "\\" + Integer.toOctalString(Byte.toUnsignedInt(value)));
            } else if (value == '\\') {
                out.append("\\\\");
            } else {
                out.appendByte(value);
            }
        }
    }

    private static Bytes readBase64(String text) {
        Matcher stray = NOT_BASE64.matcher(text);
        if (stray.find()) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    "invalid symbol \"" + stray.group() + "\" found while decoding base64 sequence");
        }
        if (text.length() % 4 != 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid base64 end sequence")
                    .hint("Input data is missing padding, is truncated, or is otherwise corrupted.");
        }
        try {
            return Bytes.of(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException e) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "unexpected \"=\" while decoding base64 sequence", e);
        }
    }

    private static SqlException unrecognized(String format) {
        return new SqlException(INVALID_PARAMETER_VALUE, "unrecognized encoding: \"" + format + "\"");
    }
}
