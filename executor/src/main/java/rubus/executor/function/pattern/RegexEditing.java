package rubus.executor.function.pattern;

import static rubus.catalog.function.Volatility.IMMUTABLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.builtin.Types;
import rubus.storage.vector.BytesBuilder;

/// Replaces the matches of a regular expression, or splits text at them.
public final class RegexEditing {
    private static final int EVERY_OCCURRENCE = 0;

    private RegexEditing() {}

    @ScalarFunction(
            name = "regexp_replace",
            arguments = {"text", "text", "text", "flags text = c"},
            returns = "text")
    static void replace(
            BytesBuilder out,
            String text,
            RegexSource regex,
            String replacement,
            RegexOptions options,
            FunctionContext context) {
        replaceOccurrence(out, text, regex, replacement, 1, options.global() ? EVERY_OCCURRENCE : 1, options, context);
    }

    @ScalarFunction(
            name = "regexp_replace",
            arguments = {"text", "text", "text", "start int4", "n int4 = 1", "flags text = c"},
            returns = "text")
    static void replaceOccurrence(
            BytesBuilder out,
            String text,
            RegexSource regex,
            String replacement,
            int start,
            int occurrence,
            RegexOptions options,
            FunctionContext context) {
        Search search = regex.searchIn(text, options, context).startingAt(RegexFunctions.atLeast(1, "start", start));
        int copied = 0;
        boolean found = search.skip(Math.max(RegexFunctions.atLeast(0, "n", occurrence), 1));
        while (found) {
            out.append(text.substring(copied, search.match().start()));
            expand(replacement, search.match(), out);
            copied = search.match().end();
            found = occurrence == EVERY_OCCURRENCE && search.next();
        }
        out.append(text.substring(copied));
    }

    @ScalarFunction(
            name = "regexp_split_to_array",
            arguments = {"text", "text", "flags text = c"},
            returns = "text[]")
    static ArrayValue splitToArray(String text, RegexSource regex, RegexOptions options, FunctionContext context) {
        ArrayBuilder array = new ArrayBuilder(Types.TEXT);
        splitToTable(text, regex, options.single("regexp_split_to_array"), context)
                .forEach(array::addObject);
        return array.build();
    }

    /// An empty match does not count at either end of the text, or right after another match.
    @TableFunction(
            name = "regexp_split_to_table",
            arguments = {"text", "text", "flags text = c"},
            columns = "text",
            volatility = IMMUTABLE)
    static List<String> splitToTable(String text, RegexSource regex, RegexOptions options, FunctionContext context) {
        Search search = regex.searchIn(text, options.single("regexp_split_to_table"), context);
        List<String> fields = new ArrayList<>();
        int start = 0;
        while (search.next()) {
            MatchResult match = search.match();
            if (match.start() < text.length() && match.end() > start) {
                fields.add(text.substring(start, match.start()));
                start = match.end();
            }
        }
        fields.add(text.substring(start));
        return fields;
    }

    /// In a replacement, `\1` to `\9` stand for the groups, `\&` for the whole match and `\\` for a backslash.
    private static void expand(String replacement, MatchResult match, BytesBuilder out) {
        int copied = 0;
        int at = replacement.indexOf('\\');
        while (at >= 0 && at + 1 < replacement.length()) {
            char code = replacement.charAt(at + 1);
            int group = "&123456789".indexOf(code);
            if (group >= 0 || code == '\\') {
                out.append(replacement.substring(copied, at));
                String text = group < 0 ? "\\" : group <= match.groupCount() ? match.group(group) : null;
                out.append(Objects.requireNonNullElse(text, ""));
                copied = at + 2;
            }
            at = replacement.indexOf('\\', at + 2);
        }
        out.append(replacement.substring(copied));
    }
}
