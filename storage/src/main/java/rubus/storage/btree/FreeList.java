package rubus.storage.btree;

import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.buffer.PagedFile;
import rubus.storage.page.Page;

/// The unlinked pages, chained from the metapage. A page joins or leaves the list in the same log record that takes
/// it out of the tree or puts it in.
final class FreeList {
    private final PagedFile file;
    private final LockedPages pages;
    private final Buffer meta;

    /// Locks the metapage, so the caller must have all its other locks already.
    FreeList(PagedFile file, LockedPages pages) {
        this.file = file;
        this.pages = pages;
        meta = pages.lock(Metapage.BLOCK);
    }

    /// Locks a page for the caller to fill. Only this can fail, so it comes before every other change of the edit.
    Buffer take(PageEdit edit) {
        Metapage list = new Metapage(meta.page());
        Buffer reused = list.firstFree() == Node.NO_BLOCK ? null : pages.tryLockUnshared(list.firstFree());
        if (reused == null) {
            return pages.adopt(file.extend());
        }
        edit.on(meta)
                .putInt(Metapage.FIRST_FREE, new Node(reused.page()).right())
                .putInt(Metapage.FREE_COUNT, list.freeCount() - 1);
        return reused;
    }

    void add(Buffer unlinked, PageEdit edit) {
        Metapage list = new Metapage(meta.page());
        edit.on(unlinked)
                .putShort(Page.LOWER, Page.HEADER_BYTES)
                .putShort(Page.UPPER, unlinked.page().special())
                .putInt(Node.RIGHT, list.firstFree())
                .putShort(Node.FLAGS, new Node(unlinked.page()).flags() | Node.FREE);
        edit.on(meta).putInt(Metapage.FIRST_FREE, unlinked.block()).putInt(Metapage.FREE_COUNT, list.freeCount() + 1);
    }
}
