package rubus.executor.function.pattern;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;

/// An argument that is a regular expression. It keeps its compiled form for as long as the options stay the same.
final class RegexSource {
    private final String text;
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
}
