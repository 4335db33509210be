package rubus.pax.store;

import org.jspecify.annotations.Nullable;

/// A file whose transaction has not ended.
public interface NewFile {
    /// The (sub)transaction that writes it.
    long xid();

    /// Its row in the manifest, or null while rows are still being added.
    @Nullable
    FileEntry entry();

    /// Writes out the rows so far, so that they can be read. Only the transaction's thread may call it.
    FileEntry finish();
}
