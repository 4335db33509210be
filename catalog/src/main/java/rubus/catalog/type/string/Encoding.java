package rubus.catalog.type.string;

import static rubus.storage.error.SqlState.CHARACTER_NOT_IN_REPERTOIRE;
import static rubus.storage.error.SqlState.UNTRANSLATABLE_CHARACTER;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The character sets that text can be converted to and from, under PostgreSQL's names.
@SuppressWarnings("ImmutableEnumChecker")
public enum Encoding {
    /// SQL_ASCII means that bytes pass as they are.
    UTF8("UTF-8", "UNICODE", "SQLASCII"),
    LATIN1("ISO-8859-1"),
    LATIN2("ISO-8859-2"),
    LATIN3("ISO-8859-3"),
    LATIN4("ISO-8859-4"),
    LATIN5("ISO-8859-9"),
    LATIN7("ISO-8859-13"),
    LATIN9("ISO-8859-15"),
    LATIN10("ISO-8859-16"),
    ISO_8859_5("ISO-8859-5"),
    ISO_8859_6("ISO-8859-6"),
    ISO_8859_7("ISO-8859-7"),
    ISO_8859_8("ISO-8859-8"),
    KOI8R("KOI8-R", "KOI8"),
    KOI8U("KOI8-U"),
    WIN866("IBM866", "WINDOWS866", "ALT"),
    WIN874("x-windows-874", "WINDOWS874"),
    WIN1250("windows-1250"),
    WIN1251("windows-1251", "WIN"),
    WIN1252("windows-1252"),
    WIN1253("windows-1253"),
    WIN1254("windows-1254"),
    WIN1255("windows-1255"),
    WIN1256("windows-1256"),
    WIN1257("windows-1257"),
    WIN1258("windows-1258"),
    EUC_CN("GB2312"),
    EUC_JP("EUC-JP"),
    EUC_KR("EUC-KR"),
    SJIS("windows-31j", "SHIFTJIS", "MSKANJI", "WIN932"),
    BIG5("Big5", "WIN950"),
    GBK("GBK", "WIN936"),
    GB18030("GB18030"),
    UHC("x-windows-949", "WIN949"),

    // PostgreSQL lacks these, in which spreadsheets save text.
    MACROMAN("x-MacRoman", "MACINTOSH"),
    UTF16("UTF-16"),
    UTF16LE("UTF-16LE"),
    UTF16BE("UTF-16BE");

    private final String charsetName;
    private final List<String> aliases;

    Encoding(String charsetName, String... aliases) {
        this.charsetName = charsetName;
        this.aliases = List.of(aliases);
    }

    /// Case and punctuation do not matter.
    public static @Nullable Encoding named(String name) {
        String wanted = simplify(name);
        return Arrays.stream(values())
                .filter(each -> simplify(each.name()).equals(wanted)
                        || simplify(each.charsetName).equals(wanted)
                        || each.aliases.contains(wanted))
                .findFirst()
                .orElse(null);
    }

    /// Appends as UTF-8 the whole characters at the start of `source`, as far as they are valid. It fails only when it
    /// can make no progress, so that the error belongs to the line that is being read.
    public void decode(ByteBuffer source, boolean isLast, BytesBuilder out) {
        CharsetDecoder decoder = Charset.forName(charsetName).newDecoder();
        CharBuffer text = CharBuffer.allocate(source.remaining());
        CoderResult result = decoder.decode(source, text, isLast);
        if (result.isError() && text.position() == 0) {
            Bytes bad = new Bytes(source.array(), source.arrayOffset() + source.position(), result.length());
            throw result.isUnmappable()
                    ? untranslatable(bad, this, UTF8)
                    : new SqlException(
                            CHARACTER_NOT_IN_REPERTOIRE,
                            "invalid byte sequence for encoding \"" + this + "\": " + hex(bad));
        }
        out.append(text.flip().toString());
    }

    /// Lines are encoded one by one, which would give each a byte-order mark of its own.
    public boolean isWritable() {
        return this != UTF16;
    }

    public Bytes encode(Bytes utf8) {
        if (this == UTF8) {
            return utf8;
        }
        CharBuffer text = CharBuffer.wrap(utf8.toString());
        // A character of two bytes or more never takes more than four.
        ByteBuffer encoded = ByteBuffer.allocate(2 * utf8.length());
        CoderResult result = Charset.forName(charsetName).newEncoder().encode(text, encoded, true);
        if (result.isError()) {
            throw untranslatable(Bytes.of(text.subSequence(0, result.length()).toString()), UTF8, this);
        }
        return new Bytes(encoded.array(), 0, encoded.position());
    }

    private static SqlException untranslatable(Bytes character, Encoding from, Encoding to) {
        return new SqlException(
                UNTRANSLATABLE_CHARACTER,
                "character with byte sequence " + hex(character) + " in encoding \"" + from
                        + "\" has no equivalent in encoding \"" + to + "\"");
    }

    private static String hex(Bytes bytes) {
        return HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(bytes.toArray());
    }

    private static String simplify(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
    }
}
