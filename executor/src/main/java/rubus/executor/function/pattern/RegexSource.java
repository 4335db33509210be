package rubus.executor.function.pattern;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;

/// An argument that is a regular expression. It keeps its compiled form for as long as the options stay the same.
final class RegexSource {
    private static final Pattern LEADING_ANYTHING = Pattern.compile("\\.\\*(?:[\\w\\[\\\\]|\\((?!\\?))");

    private final String text;
    private @Nullable RegexSource trimmed;
    private @Nullable RegexOptions options;
    private @Nullable Regex compiled;

    private RegexSource(String text) {
        this.text = text;
    }

    static RegexSource from(String text) {
        return new RegexSource(text);
    }

    Search searchIn(String subject, RegexOptions wanted, FunctionContext context) {
        if (compiled == null || !wanted.equals(options)) {
            compiled = RegexTranslator.compile(text, wanted);
            options = wanted;
        }
        return new Search(compiled, subject, context.cancellation());
    }

    /// Whether there is a match. A leading `.*` cannot change that, and would be tried from every character.
    boolean occursIn(String subject, RegexOptions wanted, FunctionContext context) {
        if (trimmed == null) {
            trimmed =
                    LEADING_ANYTHING.matcher(text).lookingAt() ? new RegexSource(text.substring(".*".length())) : this;
        }
        return (wanted.literal() ? this : trimmed)
                .searchIn(subject, wanted, context)
                .exists();
    }
}
