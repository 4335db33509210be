package rubus.executor.function.pattern;

import static rubus.storage.error.SqlState.INVALID_ESCAPE_SEQUENCE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.function.string.ByteSearch;
import rubus.executor.function.string.Characters;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// A compiled LIKE pattern: the runs of literal bytes and `_` that lie between its `%` signs.
///
/// The first run is tied to the start of the text and the last to its end. Each other run takes the leftmost place
/// that is left, which can never spoil a match.
final class LikePattern {
    static final char ESCAPE = '\\';

    private static final int ANY = Integer.MAX_VALUE;
    private static final int NO_MATCH = -1;

    /// @param items bytes, or [#ANY]
    /// @param search finds the run, if it is all literal
    private record Run(int[] items, @Nullable ByteSearch search) {}

    private final List<Run> runs = new ArrayList<>();
    private final boolean binary;
    /// PostgreSQL complains of a final escape character only if matching gets that far, with text to spare.
    private boolean endsInEscape;

    /// With `binary`, `_` stands for a byte and not for a character.
    LikePattern(Bytes pattern, boolean binary) {
        this.binary = binary;
        int[] items = new int[pattern.length()];
        int count = 0;
        int at = 0;
        while (at < pattern.length()) {
            byte next = pattern.at(at++);
            endsInEscape = next == ESCAPE && at == pattern.length();
            if (next != '%') {
                items[count++] = next == '_' || endsInEscape ? ANY : next == ESCAPE ? pattern.at(at++) : next;
            }
            if (next == '%' || endsInEscape) {
                addRun(Arrays.copyOf(items, count));
                count = 0;
            }
        }
        addRun(Arrays.copyOf(items, count));
    }

    static LikePattern from(Bytes pattern) {
        return new LikePattern(pattern, false);
    }

    boolean matches(Bytes text, Cancellation cancellation) {
        int at = matchForward(runs.getFirst(), text, 0);
        if (runs.size() == 1) {
            return at == text.length();
        }
        for (int i = 1; i < runs.size() - 1 && at != NO_MATCH; i++) {
            at = find(runs.get(i), text, at, cancellation);
        }
        boolean matches = at != NO_MATCH && matchAtEnd(runs.getLast(), text) >= at;
        if (matches && endsInEscape) {
            throw new SqlException(INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
        }
        return matches;
    }

    private void addRun(int[] items) {
        byte[] literal = new byte[items.length];
        boolean allLiteral = true;
        for (int i = 0; i < items.length; i++) {
            literal[i] = (byte) items[i];
            allLiteral &= items[i] != ANY;
        }
        runs.add(new Run(items, allLiteral ? ByteSearch.from(Bytes.of(literal)) : null));
    }

    /// Where the first occurrence at or after `from` ends.
    private int find(Run run, Bytes text, int from, Cancellation cancellation) {
        if (run.search != null) {
            int start = run.search.find(text, from);
            return start < 0 ? NO_MATCH : start + run.items.length;
        }
        for (int start = from; start + run.items.length <= text.length(); start = afterOne(text, start)) {
            cancellation.check();
            int end = matchForward(run, text, start);
            if (end != NO_MATCH) {
                return end;
            }
        }
        return NO_MATCH;
    }

    /// Where the run ends if it starts at `start`.
    private int matchForward(Run run, Bytes text, int start) {
        int at = start;
        for (int item : run.items) {
            if (at == text.length() || (item != ANY && item != text.at(at))) {
                return NO_MATCH;
            }
            at = item == ANY ? afterOne(text, at) : at + 1;
        }
        return at;
    }

    /// Where the run starts if it ends the text.
    private int matchAtEnd(Run run, Bytes text) {
        int at = text.length();
        for (int i = run.items.length - 1; i >= 0; i--) {
            int item = run.items[i];
            if (at == 0 || (item != ANY && item != text.at(at - 1))) {
                return NO_MATCH;
            }
            at = item == ANY && !binary ? Characters.start(text, at) : at - 1;
        }
        return at;
    }

    private int afterOne(Bytes text, int at) {
        return binary ? at + 1 : Characters.end(text, at);
    }
}
