package rubus.executor.function.pattern;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The operators and functions that test for a regular expression, or say what or where it matched.
///
/// The flag `c`, which is every function's default, asks for nothing special.
public final class RegexFunctions {
    private static final RegexOptions PLAIN = RegexOptions.from("");
    private static final RegexOptions ANY_CASE = RegexOptions.from("i");

    private RegexFunctions() {}

    @ScalarFunction(
            name = "textregexeq",
            operator = "~",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpcharregexeq",
            operator = "~",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean matches(Bytes text, RegexSource regex, FunctionContext context) {
        return regex.occursIn(text, PLAIN, context);
    }

    @ScalarFunction(
            name = "textregexne",
            operator = "!~",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpcharregexne",
            operator = "!~",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean differs(Bytes text, RegexSource regex, FunctionContext context) {
        return !matches(text, regex, context);
    }

    @ScalarFunction(
            name = "texticregexeq",
            operator = "~*",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpcharicregexeq",
            operator = "~*",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean matchesInAnyCase(Bytes text, RegexSource regex, FunctionContext context) {
        return regex.occursIn(text, ANY_CASE, context);
    }

    @ScalarFunction(
            name = "texticregexne",
            operator = "!~*",
            arguments = {"text", "text"},
            returns = "bool")
    @ScalarFunction(
            name = "bpcharicregexne",
            operator = "!~*",
            arguments = {"bpchar", "text"},
            returns = "bool")
    static boolean differsInEveryCase(Bytes text, RegexSource regex, FunctionContext context) {
        return !matchesInAnyCase(text, regex, context);
    }

    @ScalarFunction(
            name = "regexp_like",
            arguments = {"text", "text", "flags text = c"},
            returns = "bool")
    static boolean like(Bytes text, RegexSource regex, RegexOptions options, FunctionContext context) {
        return regex.occursIn(text, options.single("regexp_like"), context);
    }

    /// What the first group matched, or the whole match if there are no groups.
    @ScalarFunction(
            name = "substring",
            arguments = {"text", "text"},
            returns = "text")
    static @Nullable String substring(String text, RegexSource regex, FunctionContext context) {
        Search search = regex.searchIn(text, PLAIN, context);
        return search.next() ? search.match().group(Math.min(search.match().groupCount(), 1)) : null;
    }

    @ScalarFunction(
            name = "regexp_match",
            arguments = {"text", "text", "flags text = c"},
            returns = "text[]")
    static @Nullable ArrayValue firstMatch(
            String text, RegexSource regex, RegexOptions options, FunctionContext context) {
        Search search = regex.searchIn(text, options.single("regexp_match"), context);
        return search.next() ? groups(search.match()) : null;
    }

    @TableFunction(
            name = "regexp_matches",
            arguments = {"text", "text", "flags text = c"},
            columns = "text[]",
            volatility = IMMUTABLE)
    static List<ArrayValue> allMatches(String text, RegexSource regex, RegexOptions options, FunctionContext context) {
        Search search = regex.searchIn(text, options, context);
        List<ArrayValue> matches = new ArrayList<>();
        while ((matches.isEmpty() || options.global()) && search.next()) {
            matches.add(groups(search.match()));
        }
        return matches;
    }

    @ScalarFunction(
            name = "regexp_count",
            arguments = {"text", "text", "start int4 = 1", "flags text = c"},
            returns = "int4")
    static int count(String text, RegexSource regex, int start, RegexOptions options, FunctionContext context) {
        Search search =
                regex.searchIn(text, options.single("regexp_count"), context).startingAt(atLeast(1, "start", start));
        int count = 0;
        while (search.next()) {
            count++;
        }
        return count;
    }

    @ScalarFunction(
            name = "regexp_instr",
            arguments = {
                "text",
                "text",
                "start int4 = 1",
                "n int4 = 1",
                "endoption int4 = 0",
                "flags text = c",
                "subexpr int4 = 0"
            },
            returns = "int4")
    static int position(
            String text,
            RegexSource regex,
            int start,
            int occurrence,
            int endOption,
            RegexOptions options,
            int group,
            FunctionContext context) {
        if (endOption != 0 && endOption != 1) {
            throw invalidParameter("endoption", endOption);
        }
        MatchResult match =
                find(regex.searchIn(text, options.single("regexp_instr"), context), start, occurrence, group);
        return match == null ? 0 : text.codePointCount(0, endOption == 0 ? match.start(group) : match.end(group)) + 1;
    }

    @ScalarFunction(
            name = "regexp_substr",
            arguments = {"text", "text", "start int4 = 1", "n int4 = 1", "flags text = c", "subexpr int4 = 0"},
            returns = "text")
    static @Nullable String matchedText(
            String text,
            RegexSource regex,
            int start,
            int occurrence,
            RegexOptions options,
            int group,
            FunctionContext context) {
        MatchResult match =
                find(regex.searchIn(text, options.single("regexp_substr"), context), start, occurrence, group);
        return match == null ? null : match.group(group);
    }

    static int atLeast(int least, String parameter, int value) {
        if (value < least) {
            throw invalidParameter(parameter, value);
        }
        return value;
    }

    /// The given occurrence, if there is one and the group took part in it.
    private static @Nullable MatchResult find(Search search, int start, int occurrence, int group) {
        atLeast(0, "subexpr", group);
        boolean found = search.startingAt(atLeast(1, "start", start)).skip(atLeast(1, "n", occurrence));
        return found && group <= search.match().groupCount() && search.match().start(group) >= 0
                ? search.match()
                : null;
    }

    private static ArrayValue groups(MatchResult match) {
        ArrayBuilder groups = new ArrayBuilder(Types.TEXT);
        for (int group = Math.min(match.groupCount(), 1); group <= match.groupCount(); group++) {
            groups.addObject(match.group(group));
        }
        return groups.build();
    }

    private static SqlException invalidParameter(String parameter, int value) {
        return new SqlException(INVALID_PARAMETER_VALUE, "invalid value for parameter \"" + parameter + "\": " + value);
    }

    /// A test of whether a text has a match, which compiles its pattern once.
    public static BiPredicate<String, FunctionContext> matcher(String pattern, String flags) {
        RegexSource regex = RegexSource.from(pattern);
        RegexOptions options = RegexOptions.from(flags);
        return (text, context) -> regex.occursIn(Bytes.of(text), options, context);
    }
}
