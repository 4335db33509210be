package rubus.storage.buffer;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.storage.page.Page;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;
import rubus.storage.wal.WriteAheadLog;

/// Changes exclusively locked pages and logs the changes as one atomic record when it is closed. Reusable.
///
/// Each method changes the page at once, as its namesake in [Page] does. There is no undo, so whatever can fail comes
/// before the first change.
public final class PageEdit implements AutoCloseable {
    private final WriteAheadLog wal;
    private final WalRecord record = new WalRecord();

    /// The first `count` are in use.
    private final List<PageChange> changes = new ArrayList<>();

    private int count;
    private @Nullable PageChange current;

    PageEdit(WriteAheadLog wal) {
        this.wal = wal;
    }

    /// Directs the following changes at a page. An edit may return to a page.
    public PageEdit on(Buffer buffer) {
        for (int i = 0; i < count; i++) {
            if (changes.get(i).buffer() == buffer) {
                current = changes.get(i);
                return this;
            }
        }
        if (!buffer.isLockedExclusively()) {
            throw new IllegalStateException("a page must be locked exclusively to be edited");
        }
        if (count == changes.size()) {
            changes.add(new PageChange(buffer));
        }
        current = changes.get(count++);
        current.reset(buffer);
        return this;
    }

    public PageEdit initialize(int specialBytes) {
        page().initialize(specialBytes);
        change().operation(PageChange.INITIALIZE).field(specialBytes);
        return this;
    }

    /// Replaces the whole page by a private one.
    public PageEdit copyFrom(Page source) {
        rewrite().copyFrom(source);
        return this;
    }

    /// Logs the whole page, so that the caller may change it directly until the edit is closed.
    public Page rewrite() {
        change().requireImage();
        return page();
    }

    public PageEdit putByte(int offset, int value) {
        page().putByte(offset, value);
        return changed(offset, Byte.BYTES);
    }

    public PageEdit putShort(int offset, int value) {
        page().putShort(offset, value);
        return changed(offset, Short.BYTES);
    }

    public PageEdit putInt(int offset, int value) {
        page().putInt(offset, value);
        return changed(offset, Integer.BYTES);
    }

    public PageEdit putLong(int offset, long value) {
        page().putLong(offset, value);
        return changed(offset, Long.BYTES);
    }

    public PageEdit putBytes(int offset, byte[] source, int sourceOffset, int length) {
        page().putBytes(offset, source, sourceOffset, length);
        return changed(offset, length);
    }

    /// Logs a range that the caller has just changed directly, after [#on].
    public PageEdit changed(int offset, int length) {
        change().operation(PageChange.WRITE).field(offset).bytes(offset, length);
        return this;
    }

    public PageEdit move(int from, int to, int length) {
        page().move(from, to, length);
        change().operation(PageChange.MOVE).field(from).field(to).field(length);
        return this;
    }

    public PageEdit setLinePointer(int item, int pointer) {
        return putInt(Page.linePointerOffset(item), pointer);
    }

    public int putItem(int item, byte[] source, int sourceOffset, int length) {
        int offset = page().putItem(item, source, sourceOffset, length);
        change().operation(PageChange.PUT_ITEM).field(item).bytes(offset, length);
        return offset;
    }

    public int insertItem(int item, byte[] source, int sourceOffset, int length) {
        int offset = page().insertItem(item, source, sourceOffset, length);
        change().operation(PageChange.INSERT_ITEM).field(item).bytes(offset, length);
        return offset;
    }

    public PageEdit removeItems(int[] items, int itemCount) {
        page().removeItems(items, itemCount);
        PageChange change = change().operation(PageChange.REMOVE_ITEMS).field(itemCount);
        for (int i = 0; i < itemCount; i++) {
            change.field(items[i]);
        }
        return this;
    }

    public PageEdit compact() {
        page().compact();
        change().operation(PageChange.COMPACT);
        return this;
    }

    /// Logs the changes. Call it before unlocking the pages.
    @Override
    public void close() {
        try {
            dropUnchangedPages();
            if (count > 0) {
                log();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            throw wal.abandon(e);
        } finally {
            count = 0;
            current = null;
        }
    }

    private void dropUnchangedPages() {
        for (int i = count - 1; i >= 0; i--) {
            if (changes.get(i).isEmpty()) {
                Collections.swap(changes, i, --count);
            }
        }
    }

    /// The pages become dirty first, so that a checkpoint that begins after the record is sure to write them.
    private void log() {
        for (int i = 0; i < count; i++) {
            changes.get(i).buffer().markDirty();
        }
        long lsn;
        do {
            long redo = wal.redo();
            encode(redo);
            lsn = wal.appendUnlessCheckpointed(record, redo);
        } while (lsn == WriteAheadLog.CHECKPOINT_INTERVENED);
        for (int i = 0; i < count; i++) {
            changes.get(i).buffer().page().setLsn(lsn);
        }
    }

    private void encode(long redo) {
        int bytes = 0;
        for (int i = 0; i < count; i++) {
            bytes += changes.get(i).encodedBytesAtMost(redo);
        }
        ByteBuffer body = record.start(RecordType.PAGE_EDIT, bytes);
        for (int i = 0; i < count; i++) {
            changes.get(i).writeTo(body, redo);
        }
    }

    private PageChange change() {
        return Objects.requireNonNull(current, "no page was chosen");
    }

    private Page page() {
        return change().buffer().page();
    }
}
