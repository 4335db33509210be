package rubus.storage.buffer;

import rubus.storage.page.Page;

/// Fills a new file from private pages. All but the first few bypass the log and the pool.
public final class BulkWriter {
    /// Writes a block, once; blocks may come in any order. The page may be reused afterwards.
    public void write(int block, Page page) {
        throw new UnsupportedOperationException();
    }
    /// Makes the pages durable. The file may not be read or committed before.
    public void finish() {
        throw new UnsupportedOperationException();
    }
}
