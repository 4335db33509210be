package rubus.catalog.type.string;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;

import java.util.HexFormat;
import rubus.catalog.setting.FormatSettings;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `bytea`, whose text is either `\x` and hexadecimal digits, or the bytes themselves with octal escapes.
public final class ByteaType extends BytesType {
    public ByteaType(TypeName name) {
        super(name, Integer.BYTES);
    }

    /// Reads pairs of hexadecimal digits, with any white space between pairs.
    public static void parseHex(Bytes text, BytesBuilder out) {
        int at = 0;
        while (at < text.length()) {
            if (Ascii.isSpace(text.at(at))) {
                at++;
                continue;
            }
            int high = hexDigit(text, at++);
            if (at == text.length()) {
                throw new SqlException(INVALID_PARAMETER_VALUE, "invalid hexadecimal data: odd number of digits");
            }
            out.appendByte(high << 4 | hexDigit(text, at++));
        }
    }

    public static void printHex(Bytes value, BytesBuilder out) {
        HexFormat hex = HexFormat.of();
        int at = out.extend(2 * value.length());
        byte[] array = out.array();
        for (int i = 0; i < value.length(); i++) {
            array[at++] = (byte) hex.toHighHexDigit(value.at(i));
            array[at++] = (byte) hex.toLowHexDigit(value.at(i));
        }
    }

    /// Reads bytes among which a backslash starts an octal escape or is doubled.
    public static void parseEscaped(Bytes text, BytesBuilder out) {
        int at = 0;
        while (at < text.length()) {
            if (text.at(at) != '\\') {
                out.appendByte(text.at(at++));
            } else if (OctalEscape.isAt(text, at)) {
                out.appendByte(OctalEscape.read(text, at));
                at += OctalEscape.LENGTH;
            } else if (at + 1 < text.length() && text.at(at + 1) == '\\') {
                out.appendByte('\\');
                at += 2;
            } else {
                throw new SqlException(INVALID_TEXT_REPRESENTATION, "invalid input syntax for type bytea");
            }
        }
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        BytesBuilder value = new BytesBuilder();
        if (text.length() >= 2 && text.at(0) == '\\' && text.at(1) == 'x') {
            parseHex(text.slice(2, text.length()), value);
        } else {
            parseEscaped(text, value);
        }
        return value.view();
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        if (context.settings().get(FormatSettings.BYTEA_OUTPUT) == FormatSettings.ByteaOutput.HEX) {
            out.append("\\x");
            printHex(value, out);
            return;
        }
        for (int i = 0; i < value.length(); i++) {
            int character = Byte.toUnsignedInt(value.at(i));
            if (character < ' ' || character > '~') {
                OctalEscape.append(character, out);
            } else if (character == '\\') {
                out.append("\\\\");
            } else {
                out.appendByte(character);
            }
        }
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        return data;
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }

    private static int hexDigit(Bytes text, int at) {
        if (!HexFormat.isHexDigit(text.at(at))) {
            Bytes character = Utf8.prefix(text.slice(at, text.length()), 1);
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid hexadecimal digit: \"" + character + "\"");
        }
        return HexFormat.fromHexDigit(text.at(at));
    }
}
