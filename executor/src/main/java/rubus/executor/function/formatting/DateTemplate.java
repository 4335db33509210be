package rubus.executor.function.formatting;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;

/// A template for dates and times, taken apart.
record DateTemplate(List<Part> parts) {
    static final List<String> MONTHS = names(Month.values());

    /// From Sunday.
    static final List<String> DAYS =
            names(Stream.of(DayOfWeek.values()).map(day -> day.minus(1)).toArray(DayOfWeek[]::new));

    static final int SHORT_NAME_LENGTH = 3;

    sealed interface Part {}

    /// One character, or what was in quotes.
    ///
    /// @param separates whether it is a space or a sign outside quotes, which in input matches any such
    record Literal(String text, boolean separates) implements Part {}

    /// A keyword with its modifiers.
    ///
    /// @param unpadded whether it has the prefix FM
    /// @param translated whether it has the prefix TM
    /// @param ordinal the suffix `TH` or `th`, or nothing
    record Keyword(DateField field, String spelling, boolean unpadded, boolean translated, String ordinal)
            implements Part {
        int digits() {
            return switch (field) {
                case YEAR, ISO_YEAR -> spelling.length();
                case FRACTION ->
                    spelling.length() == 3
                            ? spelling.charAt(2) - '0'
                            : spelling.equalsIgnoreCase("MS") ? 3 : field.digits;
                default -> field.digits;
            };
        }

        /// Whether a name is to be cut to three letters.
        boolean isShort() {
            return spelling.length() == (field == DateField.DAY_NAME ? 2 : SHORT_NAME_LENGTH);
        }

        /// A word in the keyword's own mixture of cases.
        String inCase(String word) {
            if (Character.isLowerCase(spelling.charAt(0))) {
                return word.toLowerCase(Locale.ROOT);
            }
            return Character.isLowerCase(spelling.charAt(1)) ? word : word.toUpperCase(Locale.ROOT);
        }
    }

    static DateTemplate from(String text) {
        TemplateScanner scanner = new TemplateScanner(text);
        List<Part> parts = new ArrayList<>();
        while (!scanner.atEnd()) {
            boolean unpadded = scanner.acceptEitherCase("FM");
            boolean translated = !unpadded && scanner.acceptEitherCase("TM");
            Keyword keyword = keyword(scanner, unpadded, translated);
            if (keyword != null) {
                parts.add(keyword);
            } else if (!scanner.atEnd()) {
                boolean quoted = scanner.atQuote();
                scanner.literal()
                        .codePoints()
                        .forEach(character -> parts.add(
                                new Literal(Character.toString(character), !quoted && isSeparator(character))));
            }
        }
        return new DateTemplate(parts);
    }

    static boolean isSeparator(int character) {
        return Ascii.isSpace(character)
                || (character > ' ' && character <= '~' && !Character.isLetterOrDigit(character));
    }

    private static @Nullable Keyword keyword(TemplateScanner scanner, boolean unpadded, boolean translated) {
        for (DateField field : DateField.values()) {
            for (String word : field.spellings) {
                String lower = word.toLowerCase(Locale.ROOT);
                String spelling = scanner.accept(word) ? word : scanner.accept(lower) ? lower : null;
                if (spelling != null) {
                    String suffix = Stream.of("TH", "th", "SP")
                            .filter(scanner::accept)
                            .findFirst()
                            .orElse("");
                    return new Keyword(field, spelling, unpadded, translated, suffix.replace("SP", ""));
                }
            }
        }
        return null;
    }

    private static List<String> names(Enum<?>[] constants) {
        return Stream.of(constants)
                .map(each -> each.name().charAt(0) + each.name().substring(1).toLowerCase(Locale.ROOT))
                .toList();
    }
}
