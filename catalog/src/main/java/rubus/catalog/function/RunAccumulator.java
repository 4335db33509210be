package rubus.catalog.function;

import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An accumulator that is quicker if it gets the rows of one group together, as it then keeps the state in a register.
public interface RunAccumulator extends Accumulator {
    /// Like [#add], for rows that all belong to one group.
    void addRun(int group, Vector[] arguments, Selection rows);
}
