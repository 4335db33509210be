package rubus.storage.buffer;

import rubus.storage.page.Page;

/// Fills a new file from private pages. All but the first few bypass the log, and stay in the pool only as clean pages.
public final class BulkWriter {
    /// Logging this many pages costs less than the syncs that bypassing the log needs.
    private static final int LOGGED_BLOCKS = 16;

    private final PagedFile file;
    private final PageEdit edit;
    private boolean bypassedLog;

    BulkWriter(PagedFile file) {
        this.file = file;
        this.edit = file.pool().newEdit();
    }

    /// Writes a block, once; blocks may come in any order. The page may be reused afterwards.
    public void write(int block, Page page) {
        try (Buffer buffer = file.pinToOverwrite(block)) {
            buffer.lockExclusive();
            try {
                if (block >= LOGGED_BLOCKS) {
                    buffer.page().copyFrom(page);
                    file.writeDirectly(block, buffer.page());
                    bypassedLog = true;
                }
                if (block < LOGGED_BLOCKS || file.pool().files().isBeingCopied()) {
                    try (PageEdit change = edit) {
                        change.on(buffer).copyFrom(page);
                    }
                }
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    /// Makes the pages durable. The file may not be read or committed before.
    public void finish() {
        if (bypassedLog) {
            file.sync();
        }
    }
}
