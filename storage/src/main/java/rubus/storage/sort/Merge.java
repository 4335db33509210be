package rubus.storage.sort;

import java.util.List;
import rubus.storage.vector.Bytes;

/// Merges sorted runs through a tree of losers: one comparison a level for each entry. Ties go to the earlier run.
final class Merge extends SortedEntries {
    private static final int NOT_STARTED = -1;

    private final SortedEntries[] runs;
    private final long[] words;
    private final boolean[] ended;
    /// Node `n` has the children `2n` and `2n + 1`, and run `r` is the leaf `runs.length + r`.
    private final int[] losers;

    private int winner = NOT_STARTED;

    Merge(List<SortedEntries> runs) {
        this.runs = runs.toArray(SortedEntries[]::new);
        words = new long[runs.size()];
        ended = new boolean[runs.size()];
        losers = new int[runs.size()];
    }

    @Override
    public boolean next() {
        if (winner == NOT_STARTED) {
            winner = play(1);
        } else {
            advance(winner);
            for (int node = (runs.length + winner) >>> 1; node > 0; node >>>= 1) {
                int rival = losers[node];
                if (precedes(rival, winner)) {
                    losers[node] = winner;
                    winner = rival;
                }
            }
        }
        if (ended[winner]) {
            return false;
        }
        Bytes entry = runs[winner].entry();
        show(entry.array(), entry.offset());
        return true;
    }

    private int play(int node) {
        if (node >= runs.length) {
            advance(node - runs.length);
            return node - runs.length;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = precedes(left, right);
        losers[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private void advance(int run) {
        ended[run] = !runs[run].next();
        words[run] = ended[run] ? -1 : word(runs[run].key(), 0);
    }

    private boolean precedes(int run, int other) {
        if (words[run] != words[other]) {
            return Long.compareUnsigned(words[run], words[other]) < 0;
        }
        if (ended[run] || ended[other]) {
            return !ended[run];
        }
        int order = runs[run].key().compareTo(runs[other].key());
        return order != 0 ? order < 0 : run < other;
    }
}
