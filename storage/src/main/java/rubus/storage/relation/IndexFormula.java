package rubus.storage.relation;

import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The expressions and the predicate of one index, ready to be evaluated by one thread. Batches are in the table's
/// column order, and only the vectors of the [inputs][IndexSpec#formulaInputs] are read.
public interface IndexFormula {
    /// What a session [provides][rubus.storage.transaction.Backend#provide] so that storage can keep up such indexes.
    interface Compiler {
        IndexFormula compile(int table, int index);
    }

    /// Those of the selected rows that the index lists.
    Selection listed(Batch rows, Selection which);

    /// The values of the key's expressions, in their order, for one or more selected rows.
    Vector[] values(Batch rows, Selection which);
}
