package rubus.storage.table;

import rubus.storage.vector.BatchSource;

/// The row versions that a new index must list: all that any snapshot may still see, in storage order.
///
/// A batch has the columns asked for and then two more, both longs: the address to list the version under, and 1 if
/// the version counts in a uniqueness check or 0 if it is deleted already.
public interface IndexBuildScan extends BatchSource {
    /// Once the scan has ended: whether it left out an old version that shares its address with a newer one but
    /// differs in the columns asked for. If so, snapshots older than this transaction must not use the index.
    boolean omittedOldVersions();
}
