package rubus.storage.transaction;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/// Stands one number for a pair of command ids, when a transaction deletes a row that it inserted. A row has room for
/// only one, and only this transaction and its parallel workers ever ask.
final class ComboCommandIds {
    // Guarded by this object.
    private final Map<Long, Integer> idByPair = new HashMap<>();
    private long[] pairs = new long[16];

    synchronized int of(int cmin, int cmax) {
        long pair = (long) cmin << Integer.SIZE | Integer.toUnsignedLong(cmax);
        int next = idByPair.size();
        Integer known = idByPair.putIfAbsent(pair, next);
        if (known != null) {
            return known;
        }
        if (next == pairs.length) {
            pairs = Arrays.copyOf(pairs, 2 * next);
        }
        pairs[next] = pair;
        return next;
    }

    synchronized int cmin(int combo) {
        return (int) (pairs[combo] >>> Integer.SIZE);
    }

    synchronized int cmax(int combo) {
        return (int) pairs[combo];
    }
}
