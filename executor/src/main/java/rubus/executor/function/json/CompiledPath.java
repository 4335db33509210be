package rubus.executor.function.json;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.json.JsonPath;
import rubus.catalog.type.json.PathNode;
import rubus.executor.function.pattern.RegexFunctions;

/// A path, with the regular expressions of it that have been needed so far.
record CompiledPath(JsonPath tree, Map<PathNode.LikeRegex, BiPredicate<String, FunctionContext>> patterns) {
    static CompiledPath from(String text) {
        return new CompiledPath(JsonPath.from(text), new ConcurrentHashMap<>());
    }

    boolean matches(PathNode.LikeRegex test, String text, FunctionContext context) {
        return patterns.computeIfAbsent(test, _ -> RegexFunctions.matcher(test.pattern(), options(test.flags())))
                .test(text, context);
    }

    /// SQL's letters for XQuery's, whose `s` lets a dot match a newline and whose `m` makes the anchors see lines.
    private static String options(String flags) {
        String lines = flags.contains("s") ? (flags.contains("m") ? "w" : "s") : flags.contains("m") ? "n" : "p";
        return flags.replaceAll("[smx]", "") + (flags.contains("q") ? "" : lines);
    }
}
