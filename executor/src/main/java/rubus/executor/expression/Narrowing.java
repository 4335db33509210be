package rubus.executor.expression;

import rubus.storage.vector.Selection;

/// Two selections used in turn, so that each step can read the last one's rows while it writes its own.
final class Narrowing {
    private Selection current = new Selection();
    private Selection spare = new Selection();

    /// An empty selection, other than the last one returned, with room for all of `rows`.
    Selection next(Selection rows) {
        Selection free = spare;
        spare = current;
        current = free;
        free.clear(rows.size());
        return free;
    }

    /// The next selection, with those of `rows` that are not `taken`.
    Selection rest(Selection rows, Selection taken) {
        Selection rest = next(rows);
        rest.selectRest(rows, taken);
        return rest;
    }
}
