package rubus.executor.copy;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import rubus.catalog.type.string.Encoding;
import rubus.executor.copy.CopyOptions.Format;
import rubus.executor.copy.CopyOptions.Header;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;

/// Checks COPY's options, each by itself and against the others.
final class OptionsParser {
    private static final Set<String> NAMES = Set.of(
            "format",
            "freeze",
            "delimiter",
            "null",
            "header",
            "quote",
            "escape",
            "force_quote",
            "force_not_null",
            "force_null",
            "encoding");

    /// After a backslash these mean something else, so the text format could not escape them.
    private static final String UNESCAPABLE = "\\.abcdefghijklmnopqrstuvwxyz0123456789";

    private final Map<String, Option> given = new HashMap<>();
    private final boolean reads;

    OptionsParser(List<Option> options, boolean reads) {
        this.reads = reads;
        for (Option option : options) {
            if (!NAMES.contains(option.name())) {
                throw new SqlException(SYNTAX_ERROR, "option \"" + option.name() + "\" not recognized")
                        .at(option.position());
            }
            Option.requireFirst(given.put(option.name(), option), option.position());
        }
    }

    CopyOptions parse() {
        Format format = format();
        Header header = header();
        boolean csv = format == Format.CSV;
        boolean binary = format == Format.BINARY;
        refuse(binary && given.containsKey("delimiter"), SYNTAX_ERROR, "cannot specify DELIMITER in BINARY mode");
        refuse(binary && given.containsKey("null"), SYNTAX_ERROR, "cannot specify NULL in BINARY mode");

        String nullText = text("null", csv ? "" : "\\N");
        String delimiter = character("delimiter", csv ? "," : "\t");
        invalid(breaksLine(delimiter), "COPY delimiter cannot be newline or carriage return");
        invalid(breaksLine(nullText), "COPY null representation cannot use newline or carriage return");
        invalid(!csv && UNESCAPABLE.contains(delimiter), "COPY delimiter cannot be \"" + delimiter + "\"");
        unsupported(binary && header != Header.ABSENT, "cannot specify HEADER in BINARY mode");

        requireCsv("quote", csv);
        String quote = character("quote", "\"");
        invalid(csv && delimiter.equals(quote), "COPY delimiter and quote must be different");
        requireCsv("escape", csv);
        String escape = character("escape", quote);

        Set<String> forceQuote = columns("force_quote", csv, false);
        Set<String> forceNotNull = columns("force_not_null", csv, true);
        Set<String> forceNull = columns("force_null", csv, true);
        unsupported(nullText.contains(delimiter), "COPY delimiter must not appear in the NULL specification");
        unsupported(csv && nullText.contains(quote), "CSV quote character must not appear in the NULL specification");

        Option freeze = given.get("freeze");
        return new CopyOptions(
                format,
                freeze != null && freeze.booleanValue(),
                header,
                header == Header.ABSENT ? 0 : Math.max(1, headerCount()),
                encoding(),
                (byte) delimiter.charAt(0),
                Bytes.of(nullText),
                (byte) quote.charAt(0),
                (byte) escape.charAt(0),
                given.containsKey("force_quote") && forceQuote.isEmpty(),
                forceQuote,
                forceNotNull,
                forceNull);
    }

    private Format format() {
        Option option = given.get("format");
        if (option == null) {
            return Format.TEXT;
        }
        return switch (option.requiredValue()) {
            case "text" -> Format.TEXT;
            case "csv" -> Format.CSV;
            case "binary" -> Format.BINARY;
            default ->
                throw new SqlException(INVALID_PARAMETER_VALUE, "COPY format \"" + option.value() + "\" not recognized")
                        .at(option.position());
        };
    }

    private Header header() {
        Option option = given.get("header");
        if (option == null) {
            return Header.ABSENT;
        }
        String value = option.value() == null ? "true" : option.value();
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "on", "1" -> Header.PRESENT;
            case "false", "off", "0" -> Header.ABSENT;
            case "match" -> {
                unsupported(!reads, "cannot use \"" + value + "\" with HEADER in COPY TO");
                yield Header.MATCH;
            }
            default -> {
                refuse(headerCount() == 0, SYNTAX_ERROR, "header requires a Boolean value or \"match\"");
                unsupported(!reads, "cannot use multi-line header in COPY TO");
                yield Header.PRESENT;
            }
        };
    }

    /// The number of lines that HEADER gives, or 0 if it gives none.
    private int headerCount() {
        String value = requireNonNull(given.get("header")).value();
        return value != null && value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
    }

    private Encoding encoding() {
        Option option = given.get("encoding");
        if (option == null) {
            return Encoding.UTF8;
        }
        Encoding encoding = Encoding.named(option.requiredValue());
        if (encoding == null || (!reads && !encoding.isWritable())) {
            throw badArgument(option, "a valid encoding name");
        }
        return encoding;
    }

    private String text(String name, String fallback) {
        Option option = given.get(name);
        return option == null ? fallback : option.requiredValue();
    }

    private String character(String name, String fallback) {
        String text = text(name, fallback);
        unsupported(Bytes.of(text).length() != 1, "COPY " + name + " must be a single one-byte character");
        return text;
    }

    /// The columns that an option lists, which are none for a star.
    private Set<String> columns(String name, boolean csv, boolean isForReading) {
        Option option = given.get(name);
        if (option == null) {
            return Set.of();
        }
        if (option.list().isEmpty() && (isForReading || !"*".equals(option.value()))) {
            throw badArgument(option, "a list of column names");
        }
        requireCsv(name, csv);
        unsupported(reads != isForReading, label(name) + " only available using COPY " + (reads ? "TO" : "FROM"));
        return new LinkedHashSet<>(option.list());
    }

    private void requireCsv(String name, boolean csv) {
        unsupported(!csv && given.containsKey(name), label(name) + " available only in CSV mode");
    }

    private static String label(String name) {
        return "COPY " + name.replace('_', ' ');
    }

    private static boolean breaksLine(String text) {
        return text.contains("\n") || text.contains("\r");
    }

    private static SqlException badArgument(Option option, String expected) {
        return new SqlException(
                        INVALID_PARAMETER_VALUE, "argument to option \"" + option.name() + "\" must be " + expected)
                .at(option.position());
    }

    private static void invalid(boolean condition, String message) {
        refuse(condition, INVALID_PARAMETER_VALUE, message);
    }

    private static void unsupported(boolean condition, String message) {
        refuse(condition, FEATURE_NOT_SUPPORTED, message);
    }

    private static void refuse(boolean condition, SqlState state, String message) {
        if (condition) {
            throw new SqlException(state, message);
        }
    }
}
