package rubus.executor.operator;

import rubus.executor.logical.Expression;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Term;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// What an operator has learned about rows that it has no use for, so that a scan below it can drop them at once. Any
/// thread may apply it.
interface EarlyFilter {
    /// The value that it judges rows by.
    Expression subject();

    /// Whether the operator has no use for a row whose value is NULL.
    boolean rejectsNull();

    /// Puts in `passed` at least those of `candidates` that the operator may need.
    void select(Vector values, Selection candidates, Selection passed);

    /// What can be judged from the bounds of the column that has the values.
    default ScanFilter summary(Term column) {
        return new ScanFilter.Unknown();
    }
}
