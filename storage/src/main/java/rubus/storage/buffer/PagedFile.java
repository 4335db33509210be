package rubus.storage.buffer;

import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;

/// One fork of a relation, as an array of pages. The main fork must have been created by a transaction; the others
/// come into being when they are first extended.
public final class PagedFile {
    public RelationFile relation() {
        throw new UnsupportedOperationException();
    }

    public Fork fork() {
        throw new UnsupportedOperationException();
    }

    public BufferPool pool() {
        throw new UnsupportedOperationException();
    }
    /// One volatile read.
    public int blockCount() {
        throw new UnsupportedOperationException();
    }
    /// Pins a block below [#blockCount], without locking it.
    public Buffer pin(int block) {
        throw new UnsupportedOperationException();
    }
    /// Adds a page of zeros and returns it pinned and exclusively locked.
    public Buffer extend() {
        throw new UnsupportedOperationException();
    }
    /// Adds pages of zeros until there are at least `blocks`.
    public void extendTo(int blocks) {
        throw new UnsupportedOperationException();
    }
    /// Cuts the file, durably and for good. The caller's relation lock keeps everyone else away from the file.
    public void truncate(int blocks) {
        throw new UnsupportedOperationException();
    }
    /// For filling a file that the current transaction created and that is still empty.
    public BulkWriter bulkWriter() {
        throw new UnsupportedOperationException();
    }
}
