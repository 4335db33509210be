package rubus.regress.transcript;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The values that a transcript's placeholders have taken so far. Matching gives new captures and changes none.
///
/// | placeholder             | matches                                                          |
/// |-------------------------|------------------------------------------------------------------|
/// | `$name`                 | decimal or hexadecimal digits; the same ones at each later use   |
/// | `$max(n)`               | a number from 1 to 1.1 times `n`                                 |
/// | `$near(n)`              | a number within 25% of `n`                                       |
/// | `$name=max(n)`          | both; likewise with `near`                                       |
/// | `$*`                    | anything                                                         |
record Captures(Map<String, String> values) {
    static final Captures NONE = new Captures(Map.of());

    private static final Pattern NAME = Pattern.compile("\\$([a-z][a-zA-Z0-9]*)");
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "\\$\\*|\\$(?:(?<bounded>[a-z][a-zA-Z0-9]*)=)?(?<bound>max|near)\\((?<figure>\\d+)\\)|\\$(?<name>[a-z][a-zA-Z0-9]*)");
    private static final double MAX_EXCESS = 1.1;
    private static final double NEAR_TOLERANCE = 0.25;

    /// The text with each captured name replaced by its value.
    String substitute(String text) {
        return NAME.matcher(text)
                .replaceAll(name -> Matcher.quoteReplacement(values.getOrDefault(name.group(1), name.group())));
    }

    /// These captures and the new ones, if `actual` fits `expected`.
    Optional<Captures> match(String expected, String actual) {
        List<MatchResult> placeholders = PLACEHOLDER.matcher(expected).results().toList();
        Matcher matcher = toPattern(expected, placeholders).matcher(actual);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        Map<String, String> captured = new HashMap<>(values);
        for (int i = 0; i < placeholders.size(); i++) {
            String value = matcher.group(i + 1);
            String name = name(placeholders.get(i));
            boolean consistent =
                    name == null || captured.computeIfAbsent(name, _ -> value).equals(value);
            if (!consistent || !isWithinBound(placeholders.get(i), value)) {
                return Optional.empty();
            }
        }
        return Optional.of(new Captures(captured));
    }

    /// Like [#match], for lists of the same length, item by item.
    Optional<Captures> matchAll(List<String> expected, List<String> actual) {
        Optional<Captures> captures = expected.size() == actual.size() ? Optional.of(this) : Optional.empty();
        for (int i = 0; i < expected.size() && captures.isPresent(); i++) {
            captures = captures.get().match(expected.get(i), actual.get(i));
        }
        return captures;
    }

    private Pattern toPattern(String expected, List<MatchResult> placeholders) {
        StringBuilder regex = new StringBuilder();
        int copied = 0;
        for (MatchResult placeholder : placeholders) {
            String name = name(placeholder);
            String form = placeholder.group("bound") != null ? "\\d+" : name == null ? ".*" : "\\p{XDigit}+";
            regex.append(Pattern.quote(expected.substring(copied, placeholder.start())));
            regex.append('(')
                    .append(name == null ? form : values.getOrDefault(name, form))
                    .append(')');
            copied = placeholder.end();
        }
        return Pattern.compile(regex + Pattern.quote(expected.substring(copied)), Pattern.DOTALL);
    }

    private static @Nullable String name(MatchResult placeholder) {
        return placeholder.group(placeholder.group("bound") != null ? "bounded" : "name");
    }

    private static boolean isWithinBound(MatchResult placeholder, String value) {
        String bound = placeholder.group("bound");
        if (bound == null) {
            return true;
        }
        double figure = Double.parseDouble(placeholder.group("figure"));
        double number = Double.parseDouble(value);
        return bound.equals("max")
                ? number >= 1 && number <= MAX_EXCESS * figure
                : Math.abs(number - figure) <= NEAR_TOLERANCE * figure;
    }
}
