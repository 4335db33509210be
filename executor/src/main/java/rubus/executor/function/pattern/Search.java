package rubus.executor.function.pattern;

import static rubus.storage.error.SqlState.INVALID_REGULAR_EXPRESSION;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;

/// Steps through the matches of a regular expression in one text. Indexes count UTF-16 units.
final class Search {
    /// Gives a matcher that is lost in backtracking the chance to be cancelled.
    private record Watched(String text, Cancellation cancellation) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            cancellation.check();
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private final Regex regex;
    private final String text;
    private final Matcher matcher;
    private int from;

    Search(Regex regex, String text, Cancellation cancellation) {
        this.regex = regex;
        this.text = text;
        this.matcher = regex.pattern()
                .matcher(new Watched(text, cancellation))
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
    }

    /// Makes the search begin at a character, counted from 1.
    Search startingAt(int position) {
        boolean inText = position - 1 <= text.codePointCount(0, text.length());
        from = inText ? text.offsetByCodePoints(0, position - 1) : Integer.MAX_VALUE;
        return this;
    }

    /// Whether there is another match, never mind which.
    boolean exists() {
        try {
            return from <= text.length() && matcher.region(from, text.length()).find();
        } catch (StackOverflowError _) {
            throw tooComplex();
        }
    }

    /// Moves on to the next match, if there is one.
    boolean next() {
        if (!exists()) {
            return false;
        }
        int start = matcher.start();
        int end = matcher.end();
        if (regex.preference() != Regex.Preference.FIRST) {
            end = regex.preference() == Regex.Preference.LONGEST ? longestEnd(start, end) : shortestEnd(start);
            spans(start, end);
        }
        from = end > start ? end : after(end);
        return true;
    }

    /// Moves on to the `count`th next match, if there is one.
    boolean skip(int count) {
        int found = 0;
        while (found < count && next()) {
            found++;
        }
        return found == count;
    }

    /// The current match, until the search moves on.
    MatchResult match() {
        return matcher;
    }

    /// Tries later ends until one fails without the matcher having wanted more text.
    @SuppressWarnings("JdkObsolete") // Nothing but hitEnd tells a near miss from a dead end.
    private int longestEnd(int start, int firstEnd) {
        int longest = firstEnd;
        if (firstEnd < text.length() && spans(start, text.length())) {
            return text.length();
        }
        for (int end = after(firstEnd); end < text.length(); end = after(end)) {
            if (spans(start, end)) {
                longest = end;
            } else if (!matcher.hitEnd()) {
                break;
            }
        }
        return longest;
    }

    private int shortestEnd(int start) {
        int end = start;
        while (!spans(start, end)) {
            end = after(end);
        }
        return end;
    }

    private boolean spans(int start, int end) {
        try {
            return matcher.region(start, end).matches();
        } catch (StackOverflowError _) {
            throw tooComplex();
        }
    }

    private int after(int index) {
        return index < text.length() ? text.offsetByCodePoints(index, 1) : index + 1;
    }

    /// Java's matcher recurses for each repetition of a group that has alternatives, and has no limit of its own.
    private static SqlException tooComplex() {
        return new SqlException(
                INVALID_REGULAR_EXPRESSION, "regular expression failed: regular expression is too complex");
    }
}
