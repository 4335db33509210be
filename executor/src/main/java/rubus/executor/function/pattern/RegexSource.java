package rubus.executor.function.pattern;

import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.storage.vector.Bytes;

/// An argument that is a regular expression. It keeps its compiled form for as long as the options stay the same.
final class RegexSource {
    private static final Pattern LEADING_ANYTHING = Pattern.compile("\\.\\*(?:[\\w\\[\\\\]|\\((?!\\?))");

    private static final int LONGEST_SHARED = 1024;

    private record Key(String text, RegexOptions options) {}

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
        return new Search(compiled(wanted, context), subject, context.cancellation());
    }

    private Regex compiled(RegexOptions wanted, FunctionContext context) {
        if (compiled == null || !wanted.equals(options)) {
            Supplier<Regex> compiler = () -> RegexTranslator.compile(text, wanted);
            compiled = text.length() > LONGEST_SHARED
                    ? compiler.get()
                    : context.functions().compiled(new Key(text, wanted), Regex.class, compiler);
            options = wanted;
        }
        return compiled;
    }

    /// Whether there is a match. A leading `.*` cannot change that, and would be tried from every character.
    boolean occursIn(Bytes subject, RegexOptions wanted, FunctionContext context) {
        if (trimmed == null) {
            trimmed =
                    LEADING_ANYTHING.matcher(text).lookingAt() ? new RegexSource(text.substring(".*".length())) : this;
        }
        return (wanted.literal() ? this : trimmed).compiled(wanted, context).occursIn(subject, context.cancellation());
    }
}
