package rubus.executor.function.pattern;

import static rubus.storage.error.SqlState.INVALID_REGULAR_EXPRESSION;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// A compiled regular expression, which any thread may use.
final class Regex {
    /// Which of the matches that start at one place PostgreSQL would choose.
    enum Preference {
        /// The one that Java finds.
        FIRST,
        LONGEST,
        SHORTEST
    }

    /// An automaton takes as long to make as a few thousand searches do.
    private static final int SEARCHES_BEFORE_AUTOMATON = 1000;

    private final Pattern pattern;
    private final Preference preference;
    private final @Nullable RegexTerm term;
    private final AtomicInteger searches = new AtomicInteger();
    private volatile @Nullable Automaton automaton;

    /// @param term null if no automaton can match the expression
    Regex(Pattern pattern, Preference preference, @Nullable RegexTerm term) {
        this.pattern = pattern;
        this.preference = preference;
        this.term = term;
    }

    Pattern pattern() {
        return pattern;
    }

    Preference preference() {
        return preference;
    }

    boolean occursIn(Bytes text, Cancellation cancellation) {
        Automaton known = automaton;
        if (known != null) {
            Automaton.Verdict verdict = known.search(text);
            if (verdict != Automaton.Verdict.NOT_ASCII) {
                return verdict == Automaton.Verdict.MATCH;
            }
        } else if (term != null
                && searches.get() < SEARCHES_BEFORE_AUTOMATON
                && searches.incrementAndGet() == SEARCHES_BEFORE_AUTOMATON) {
            automaton = Automaton.of(term, pattern.flags());
        }
        return new Search(this, text.toString(), cancellation).exists();
    }

    static SqlException invalid(String reason) {
        return new SqlException(INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + reason);
    }
}
