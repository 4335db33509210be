package rubus.executor.function.pattern;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A regular expression that a finite automaton can match, without its captures and preferences.
sealed interface RegexTerm {
    int UNBOUNDED = -1;

    /// One character, of those that a Java pattern matches.
    record OneOf(String javaPattern) implements RegexTerm {}

    record Sequence(List<RegexTerm> terms) implements RegexTerm {}

    record Choice(List<RegexTerm> arms) implements RegexTerm {}

    record Repeat(RegexTerm term, int least, int most) implements RegexTerm {}

    /// An end of the text.
    enum Anchor implements RegexTerm {
        START,
        END
    }

    /// Puts a term together from the pieces of a valid expression.
    final class Builder {
        private record Group(List<RegexTerm> arms, List<RegexTerm> lastArm) {}

        private final Deque<Group> groups = new ArrayDeque<>();
        private boolean regular = true;

        Builder() {
            open();
        }

        void add(RegexTerm term) {
            groups.getFirst().lastArm.add(term);
        }

        /// Stands in for a piece that no automaton can match.
        void addIrregular() {
            regular = false;
            add(new Sequence(List.of()));
        }

        void repeatLast(int least, int most) {
            add(new Repeat(groups.getFirst().lastArm.removeLast(), least, most));
        }

        void open() {
            groups.push(new Group(new ArrayList<>(), new ArrayList<>()));
        }

        void endArm() {
            Group group = groups.getFirst();
            group.arms.add(new Sequence(List.copyOf(group.lastArm)));
            group.lastArm.clear();
        }

        void close() {
            endArm();
            RegexTerm group = new Choice(groups.pop().arms);
            add(group);
        }

        @Nullable
        RegexTerm build() {
            endArm();
            return regular ? new Choice(groups.getFirst().arms) : null;
        }
    }
}
