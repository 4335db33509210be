package rubus.storage.serializable;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;

/// What a SERIALIZABLE transaction reads and writes. Tables and indexes are named by object id. Thread-safe; any method
/// may fail with a serialization failure.
public final class SerializableTransaction {
    /// Before a scan of the whole table.
    public void readTable(int table) {
        throw new UnsupportedOperationException();
    }
    /// For a visible row that was reached through an index or by address, while its page is locked.
    public void readRow(int table, int segment, long tid) {
        throw new UnsupportedOperationException();
    }
    /// Before an index scan. The bounds are key prefixes, both inclusive; null is no bound.
    public void readRange(int table, int index, @Nullable Bytes low, @Nullable Bytes high) {
        throw new UnsupportedOperationException();
    }
    /// For a version that a scan met whose insertion, or whose deletion, by `writer` the snapshot does not see.
    public void readPast(long writer) {
        throw new UnsupportedOperationException();
    }
    /// After rows were placed in the table.
    public void insertRows(int table) {
        throw new UnsupportedOperationException();
    }
    /// After an entry was placed in an index.
    public void insertKey(int table, int index, Bytes key) {
        throw new UnsupportedOperationException();
    }
    /// After a version was marked as updated or deleted.
    public void writeRow(int table, int segment, long tid) {
        throw new UnsupportedOperationException();
    }
    /// For TRUNCATE and DROP.
    public void writeTable(int table) {
        throw new UnsupportedOperationException();
    }
}
