package rubus.executor.operator;

import rubus.executor.logical.Expression;
import rubus.storage.filter.RowTest;

/// What an operator has learned about rows that it has no use for, so that a scan below it can drop them at once.
interface EarlyFilter {
    /// The value that it judges rows by.
    Expression subject();

    /// An [optional][RowTest#isOptional] test of a scan's column, for one thread.
    ///
    /// @param position the column's among those of the scan
    RowTest testOf(int position, int tableColumn);
}
