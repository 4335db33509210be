package rubus.executor.function.pattern;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;

/// Tells whether ASCII text has a match for a regular expression, with one look-up for each byte. It is immutable.
///
/// The expression becomes a graph of nodes, after Thompson, and a state is the set of nodes that the text so far
/// reaches from any starting point.
final class Automaton {
    enum Verdict {
        MATCH,
        NO_MATCH,
        NOT_ASCII
    }

    private static final int ASCII = 128;
    private static final int SYMBOLS = 256;
    private static final int MOST_STATES = 256;
    private static final int MOST_NODES = 1024;
    /// A move to one of the verdicts is the complement of its index here.
    private static final List<Verdict> VERDICTS = List.of(Verdict.values());

    /// By state and byte. A state is the index of its first move, and the first state is the start.
    private final int[] moves;

    private final BitSet matchesAtEnd;

    private Automaton(int[] moves, BitSet matchesAtEnd) {
        this.moves = moves;
        this.matchesAtEnd = matchesAtEnd;
    }

    /// Null if the automaton would be too large.
    ///
    /// @param flags those of [Pattern] under which the term's characters are matched
    static @Nullable Automaton of(RegexTerm term, int flags) {
        return size(term) > MOST_NODES ? null : new Construction(term, flags).run();
    }

    Verdict search(Bytes text) {
        int[] table = moves;
        byte[] bytes = text.array();
        int state = 0;
        for (int at = text.offset(), end = text.end(); at < end; at++) {
            state = table[state + Byte.toUnsignedInt(bytes[at])];
            if (state < 0) {
                return VERDICTS.get(~state);
            }
        }
        return matchesAtEnd.get(state / SYMBOLS) ? Verdict.MATCH : Verdict.NO_MATCH;
    }

    private static double size(RegexTerm term) {
        return 1
                + switch (term) {
                    case RegexTerm.OneOf _, RegexTerm.Anchor _ -> 0;
                    case RegexTerm.Sequence(List<RegexTerm> terms) ->
                        terms.stream().mapToDouble(Automaton::size).sum();
                    case RegexTerm.Choice(List<RegexTerm> arms) ->
                        arms.stream().mapToDouble(Automaton::size).sum();
                    case RegexTerm.Repeat(RegexTerm repeated, int least, int most) ->
                        Math.max(least + 1, most) * size(repeated);
                };
    }

    private static final class Construction {
        private static final int ACCEPTING = 0;

        /// @param needs a character or an anchor; null if the node leads on unconditionally
        private record Node(@Nullable RegexTerm needs, List<Integer> next) {}

        private final int flags;
        private final List<Node> nodes = new ArrayList<>(List.of(new Node(null, List.of())));
        /// For each character, the nodes that take it.
        private final BitSet[] takers = new BitSet[ASCII];

        private final int first;
        private final List<BitSet> states = new ArrayList<>();
        private final Map<BitSet, Integer> numbers = new HashMap<>();

        Construction(RegexTerm term, int flags) {
            this.flags = flags;
            Arrays.setAll(takers, _ -> new BitSet());
            first = add(term, ACCEPTING);
        }

        @Nullable
        Automaton run() {
            states.add(reach(List.of(first), true, false));
            int[] moves = new int[MOST_STATES * SYMBOLS];
            BitSet matchesAtEnd = new BitSet();
            for (int state = 0; state < states.size(); state++) {
                if (states.size() > MOST_STATES) {
                    return null;
                }
                BitSet reached = states.get(state);
                Map<BitSet, Integer> alike = new HashMap<>();
                for (int symbol = 0; symbol < SYMBOLS; symbol++) {
                    moves[state * SYMBOLS + symbol] = symbol < ASCII
                            ? alike.computeIfAbsent(takers[symbol], taking -> move(reached, taking))
                            : ~VERDICTS.indexOf(Verdict.NOT_ASCII);
                }
                matchesAtEnd.set(
                        state,
                        reach(reached.stream().boxed().toList(), state == 0, true)
                                .get(ACCEPTING));
            }
            return new Automaton(Arrays.copyOf(moves, states.size() * SYMBOLS), matchesAtEnd);
        }

        private int move(BitSet from, BitSet taking) {
            List<Integer> after = new ArrayList<>(List.of(first));
            from.stream().filter(taking::get).forEach(node -> after.addAll(nodes.get(node).next));
            BitSet reached = reach(after, false, false);
            if (from.get(ACCEPTING) || reached.get(ACCEPTING)) {
                return ~VERDICTS.indexOf(Verdict.MATCH);
            }
            if (reached.isEmpty()) {
                return ~VERDICTS.indexOf(Verdict.NO_MATCH);
            }
            return SYMBOLS
                    * numbers.computeIfAbsent(reached, _ -> {
                        states.add(reached);
                        return states.size() - 1;
                    });
        }

        /// The nodes that accept or that wait for more, of those that some lead to without a character.
        private BitSet reach(List<Integer> from, boolean atStart, boolean atEnd) {
            BitSet seen = new BitSet();
            BitSet waiting = new BitSet();
            for (List<Integer> open = new ArrayList<>(from); !open.isEmpty(); ) {
                int number = open.removeLast();
                RegexTerm needs = nodes.get(number).needs;
                boolean passes = needs == null
                        || (needs == RegexTerm.Anchor.START ? atStart : atEnd && needs == RegexTerm.Anchor.END);
                if (passes && !seen.get(number)) {
                    open.addAll(nodes.get(number).next);
                }
                seen.set(number);
                waiting.set(number, number == ACCEPTING || (!passes && needs != RegexTerm.Anchor.START));
            }
            return waiting;
        }

        /// Adds the nodes that match a term and then go on to `next`, and returns the first.
        private int add(RegexTerm term, int next) {
            return switch (term) {
                case RegexTerm.Anchor _ -> node(term, List.of(next));
                case RegexTerm.OneOf(String javaPattern) -> {
                    Pattern members = Pattern.compile(javaPattern, flags);
                    for (int symbol = 0; symbol < ASCII; symbol++) {
                        takers[symbol].set(
                                nodes.size(),
                                members.matcher(Character.toString(symbol)).matches());
                    }
                    yield node(term, List.of(next));
                }
                case RegexTerm.Sequence(List<RegexTerm> terms) -> {
                    int start = next;
                    for (RegexTerm each : terms.reversed()) {
                        start = add(each, start);
                    }
                    yield start;
                }
                case RegexTerm.Choice(List<RegexTerm> arms) ->
                    node(null, arms.stream().map(arm -> add(arm, next)).toList());
                case RegexTerm.Repeat repeat -> addRepeat(repeat, next);
            };
        }

        private int addRepeat(RegexTerm.Repeat repeat, int next) {
            int start = next;
            if (repeat.most() == RegexTerm.UNBOUNDED) {
                List<Integer> ways = new ArrayList<>(List.of(next));
                start = node(null, ways);
                ways.add(add(repeat.term(), start));
            }
            for (int i = repeat.least(); i < repeat.most(); i++) {
                start = node(null, List.of(add(repeat.term(), start), next));
            }
            for (int i = 0; i < repeat.least(); i++) {
                start = add(repeat.term(), start);
            }
            return start;
        }

        private int node(@Nullable RegexTerm needs, List<Integer> next) {
            nodes.add(new Node(needs, next));
            return nodes.size() - 1;
        }
    }
}
