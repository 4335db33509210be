package rubus.executor.window;

import rubus.storage.sort.RowPages;
import rubus.storage.vector.Batch;

/// Finds rows by number, quickly while they are on the same page.
final class RowCursor {
    private final RowPages pages;
    private Batch rows = new Batch();
    private long first;
    private long end;

    RowCursor(RowPages pages) {
        this.pages = pages;
    }

    /// Turns to the row's page, and returns its place in [#rows].
    int seek(long row) {
        if (row < first || row >= end) {
            RowPages.Page page = pages.pageOf(row);
            rows = page.rows();
            first = page.first();
            end = page.end();
        }
        return (int) (row - first);
    }

    Batch rows() {
        return rows;
    }

    /// The number of the first row after the page.
    long end() {
        return end;
    }
}
