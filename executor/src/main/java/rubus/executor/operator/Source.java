package rubus.executor.operator;

import rubus.storage.vector.BatchSource;

/// The start of a pipeline. After [#close] it can be opened again.
interface Source extends BatchSource {
    void open();

    /// Whether more rows may come although the last answer was null.
    default boolean isWaiting() {
        return false;
    }
}
