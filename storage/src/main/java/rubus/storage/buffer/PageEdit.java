package rubus.storage.buffer;

import rubus.storage.page.Page;

/// Changes exclusively locked pages and logs the changes as one atomic record when it is closed. Reusable.
public final class PageEdit implements AutoCloseable {
    /// Directs the following changes at a page. An edit may return to a page.
    public PageEdit on(Buffer buffer) {
        throw new UnsupportedOperationException();
    }

    public PageEdit initialize(int specialBytes) {
        throw new UnsupportedOperationException();
    }
    /// Replaces the whole page by a private one.
    public PageEdit copyFrom(Page source) {
        throw new UnsupportedOperationException();
    }
    /// Logs the whole page, so that the caller may change it directly until the edit is closed.
    public Page rewrite() {
        throw new UnsupportedOperationException();
    }

    public PageEdit putByte(int offset, int value) {
        throw new UnsupportedOperationException();
    }

    public PageEdit putShort(int offset, int value) {
        throw new UnsupportedOperationException();
    }

    public PageEdit putInt(int offset, int value) {
        throw new UnsupportedOperationException();
    }

    public PageEdit putLong(int offset, long value) {
        throw new UnsupportedOperationException();
    }

    public PageEdit putBytes(int offset, byte[] source, int sourceOffset, int length) {
        throw new UnsupportedOperationException();
    }
    /// Logs a range that the caller has just changed directly, after [#on].
    public PageEdit changed(int offset, int length) {
        throw new UnsupportedOperationException();
    }

    public PageEdit move(int from, int to, int length) {
        throw new UnsupportedOperationException();
    }

    public PageEdit setLinePointer(int item, int pointer) {
        throw new UnsupportedOperationException();
    }

    public int putItem(int item, byte[] source, int sourceOffset, int length) {
        throw new UnsupportedOperationException();
    }

    public int insertItem(int item, byte[] source, int sourceOffset, int length) {
        throw new UnsupportedOperationException();
    }

    public PageEdit removeItems(int[] items, int count) {
        throw new UnsupportedOperationException();
    }

    public PageEdit compact() {
        throw new UnsupportedOperationException();
    }
    /// Logs the changes. Call it before unlocking the pages.
    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}
