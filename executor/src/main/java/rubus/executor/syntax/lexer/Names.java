package rubus.executor.syntax.lexer;

import static rubus.storage.error.SqlState.INVALID_NAME;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// How the text of a name becomes the name.
public final class Names {
    private static final Pattern PART =
            Pattern.compile("\\G\\s*+(?:\"((?:[^\"]++|\"\")*+)\"|([^\\s.\"][^\\s.]*+))\\s*+(?:\\.(?!\\s*+$)|$)");

    private Names() {}

    /// Splits a dotted name that arrived as a string. Keywords mean nothing there, and any character may be in a name.
    public static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        int end = 0;
        while (part.find()) {
            String quoted = part.group(1);
            parts.add(
                    truncate(quoted != null ? Bytes.of(quoted.replace("\"\"", "\"")) : fold(Bytes.of(part.group(2)))));
            end = part.end();
        }
        if (parts.isEmpty() || end < text.length()) {
            throw new SqlException(INVALID_NAME, "invalid name syntax");
        }
        return parts;
    }

    /// Lowers the ASCII letters only, as PostgreSQL does in a multi-byte encoding.
    public static Bytes fold(Bytes word) {
        byte[] folded = word.toArray();
        for (int i = 0; i < folded.length; i++) {
            if (folded[i] >= 'A' && folded[i] <= 'Z') {
                folded[i] = (byte) (folded[i] | 0x20);
            }
        }
        return Bytes.of(folded);
    }

    static String truncate(Bytes name) {
        return Utf8.clip(name, Scanner.MAX_NAME_BYTES).toString();
    }
}
