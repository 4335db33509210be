package rubus.storage.buffer;

import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;

public final class BufferPool {
    /// The handle of a fork. Keep it: it stays valid until the file is dropped.
    public PagedFile file(RelationFile relation, Fork fork) {
        throw new UnsupportedOperationException();
    }
    /// A reusable edit, for one thread at a time.
    public PageEdit newEdit() {
        throw new UnsupportedOperationException();
    }
}
