package rubus.executor.copy;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.number.IntegerType;
import rubus.storage.error.SqlException;

/// Guesses why a line could not be loaded, from the ways in which spreadsheets and people write files. A guess is only
/// ever a hint: no file is read in any other way because of it.
record LikelyCause(CopyOptions options, List<CopyColumn> columns) {
    private static final List<Character> OTHER_DELIMITERS = List.of(',', ';', '\t', '|');

    private static final String SKIP_TITLE =
            "If this is a title, use HEADER n to skip the first n lines, including that of the column names.";

    /// So near the start of a file, a line may be a title or a header.
    private static final int FIRST_LINES = 10;

    private static final Pattern DECIMAL_COMMA =
            Pattern.compile("[-+]?(\\d*|\\d{1,3}([. \\u00A0\\u202F']\\d{3})+),\\d+([eE][-+]?\\d+)?");
    private static final Pattern GROUPED_DIGITS =
            Pattern.compile("[-+]?\\d{1,3}([,. \\u00A0\\u202F'’]\\d{2,3})+(\\.\\d+)?");
    private static final Pattern NUMERIC_DATE = Pattern.compile("\\d{1,2}([-./])\\d{1,2}\\1\\d{2,4}\\b.*");
    private static final Pattern NULL_MARKER = Pattern.compile("(?i)null|none|n/?a|#n/a|nil|nan|\\\\N|-|");

    /// Whether the fields of a line are the names of the columns.
    boolean isHeader(List<String> fields) {
        return fields.size() == columns.size()
                && IntStream.range(0, fields.size())
                        .allMatch(i -> simplify(fields.get(i))
                                .equals(simplify(columns.get(i).name())));
    }

    private static String simplify(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_\"]", "");
    }

    /// For a line with too few fields or too many.
    SqlException ofFieldCount(SqlException error, String line, int fields, long lineNumber) {
        String counts = "The line has %d %s, where %d are expected"
                .formatted(fields, fields == 1 ? "field" : "fields", columns.size());
        error.detail(counts
                + (fields > columns.size() && !columns.isEmpty()
                        ? "; the last column is \"" + columns.getLast().name() + "\"."
                        : "."));
        for (char other : OTHER_DELIMITERS) {
            if (other != options.delimiter()
                    && countOutsideQuotes(line, other) == columns.size() - 1
                    && columns.size() > 1) {
                String format = other != '\t' && !isCsv() ? "FORMAT csv, " : "";
                return error.hint("The fields seem to be separated by %s. Use %sDELIMITER %s."
                        .formatted(
                                other == '\t' ? "tabs" : "\"" + other + "\"",
                                format,
                                other == '\t' ? "E'\\t'" : "'" + other + "'"));
            }
        }
        if (fields < columns.size()) {
            return error.hint(
                    lineNumber <= FIRST_LINES && fields == 1
                            ? SKIP_TITLE
                            : "Remove the line if it is a note or a total, or list the file's columns after the table's name.");
        }
        if (line.endsWith(Character.toString(options.delimiter()))) {
            return error.hint("The line ends with a delimiter, which begins another field.");
        }
        if (!isCsv() && line.contains("\"")) {
            return error.hint("If the file quotes its fields, use FORMAT csv.");
        }
        return error.hint(
                options.delimiter() == ','
                                && Pattern.compile("\\d,\\d").matcher(line).find()
                        ? "A number may have a decimal comma or a thousands separator, or a text may lack its quotes."
                        : "A field may hold the delimiter without quotes, or the file may have more columns than are listed.");
    }

    /// For any bad value in a file whose header has the columns' names, but in another order.
    SqlException ofHeader(SqlException error, List<String> header) {
        Map<String, String> names = new HashMap<>();
        columns.forEach(column -> names.put(simplify(column.name()), Keywords.quoteIdentifier(column.name())));
        List<String> listed = header.stream()
                .map(name -> names.getOrDefault(simplify(name), ""))
                .distinct()
                .toList();
        return isHeader(header) || listed.size() != columns.size() || listed.contains("")
                ? error
                : error.hint("The header has the columns in another order. List them after the table's name: ("
                        + String.join(", ", listed) + ").");
    }

    /// For a value that its column's type has refused.
    SqlException ofValue(SqlException error, CopyColumn column, String value, List<String> fields, long lineNumber) {
        String hint = hintFor(column, value.strip(), fields, lineNumber);
        return hint == null ? error : error.hint(hint);
    }

    private @Nullable String hintFor(CopyColumn column, String value, List<String> fields, long lineNumber) {
        DataType type = column.type().type().baseType();
        if (isHeader(fields) || simplify(value).equals(simplify(column.name()))) {
            return lineNumber > FIRST_LINES
                    ? "The line repeats the column names."
                    : "The line holds the column names. Use HEADER" + (lineNumber > 1 ? " " + lineNumber : "")
                            + " to skip it.";
        }
        if (type.category() == TypeCategory.STRING) {
            return null;
        }
        if (NULL_MARKER.matcher(value).matches()) {
            return "If \"" + value + "\" stands for a missing value, use NULL '" + value + "'"
                    + (isCsv() && value.isEmpty()
                            ? " and FORCE_NULL (" + Keywords.quoteIdentifier(column.name()) + ")."
                            : ".");
        }
        if (value.matches("#[A-Z/0]+[!?]")) {
            return "This is a spreadsheet's error value. Mend the formula and save the file again.";
        }
        if (!fields.isEmpty() && fields.getFirst().strip().matches("(?i)(grand |sub)?(total|sum)s?:?")) {
            return "The line seems to be a total. Remove it from the file.";
        }
        if (value.startsWith("\"")) {
            return "If the file quotes its fields, use FORMAT csv.";
        }
        if (value.startsWith("'") && isCsv()) {
            return "If the file puts its fields in single quotes, use QUOTE ''''.";
        }
        String hint = switch (type.category()) {
            case NUMERIC -> numberHint(value, type);
            case DATETIME -> dateHint(value);
            default -> null;
        };
        return (hint == null
                        && lineNumber <= FIRST_LINES
                        && fields.size() > 1
                        && fields.stream().noneMatch(field -> field.matches("[-+.\\d ]+")))
                ? SKIP_TITLE
                : hint;
    }

    private static @Nullable String numberHint(String value, DataType type) {
        boolean grouped = GROUPED_DIGITS.matcher(value).matches();
        if (DECIMAL_COMMA.matcher(value).matches()) {
            return "The number seems to have a decimal comma"
                    + (value.matches("[-+]?\\d{1,3},\\d{3}") ? " or a thousands separator" : "")
                    + ". Write it as in 1234.5, or load it as text and convert it with to_number or replace.";
        }
        if (type instanceof IntegerType && value.matches("[-+]?\\d*\\.\\d+([eE][-+]?\\d+)?")) {
            return "The column holds whole numbers, which are written without a point or an exponent.";
        }
        if (grouped) {
            return "The number seems to have thousands separators. Write it as in 1234.5, or load it as text and convert it with to_number.";
        }
        return value.matches("\\D*\\d[\\d.,\\s]*\\D*") && !value.matches("[-+]?[\\d.]+")
                ? "A number may have no currency, unit, percent sign or parentheses, and its minus is a plain \"-\" in front."
                : null;
    }

    private static @Nullable String dateHint(String value) {
        if (NUMERIC_DATE.matcher(value).matches()) {
            return "If the day comes first, SET DateStyle = 'ISO, DMY'; if the month does, 'ISO, MDY'.";
        }
        return value.matches("\\d{5}([.,]\\d+)?")
                ? "This may be a spreadsheet's number for a day. Write it as in 2024-01-31."
                : null;
    }

    /// For bytes that are not text in the encoding.
    SqlException ofBytes(SqlException error, boolean looksLikeUtf16) {
        if (!looksLikeUtf16 && String.valueOf(error.getMessage()).endsWith(": 0x00")) {
            return error.hint("Text cannot hold a zero byte. Remove it from the file.");
        }
        return error.hint(
                looksLikeUtf16
                        ? "The file seems to be in UTF-16. Save it as UTF-8, or use ENCODING 'UTF16'."
                        : "The file is not in " + options.encoding()
                                + ". Name its character set, as in ENCODING 'WIN1252'.");
    }

    private boolean isCsv() {
        return options.format() == CopyOptions.Format.CSV;
    }

    private int countOutsideQuotes(String line, char wanted) {
        int count = 0;
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            quoted ^= line.charAt(i) == options.quote();
            count += !quoted && line.charAt(i) == wanted ? 1 : 0;
        }
        return count;
    }
}
