package rubus.storage.page;

import rubus.storage.vector.LittleEndian;

/// Gathers the items of a new page in the Java heap, where adding one costs less, to be copied to a page in one piece.
public final class PageDraft {
    private final byte[] bytes = new byte[Page.SIZE];
    private final int special;
    private int lower;
    private int upper;

    public PageDraft(int specialBytes) {
        special = Page.SIZE - Page.align(specialBytes);
        clear();
    }

    /// Laid out as the page will be.
    public byte[] array() {
        return bytes;
    }

    public int itemCount() {
        return (lower - Page.HEADER_BYTES) / LinePointer.BYTES;
    }

    /// As [Page#freeBytes].
    public int freeBytes() {
        return upper - lower;
    }

    /// Adds an item that fits, and returns its offset.
    public int add(byte[] source, int offset, int length) {
        LittleEndian.setLong(bytes, upper - Long.BYTES, 0);
        upper -= Page.align(length);
        System.arraycopy(source, offset, bytes, upper, length);
        LittleEndian.setInt(bytes, lower, LinePointer.of(upper, LinePointer.NORMAL, length));
        lower += LinePointer.BYTES;
        return upper;
    }

    /// Gives the items to an empty page with the same special area, and forgets them.
    public void moveTo(Page page) {
        page.putBytes(Page.HEADER_BYTES, bytes, Page.HEADER_BYTES, lower - Page.HEADER_BYTES);
        page.putBytes(upper, bytes, upper, special - upper);
        page.putShort(Page.LOWER, lower);
        page.putShort(Page.UPPER, upper);
        clear();
    }

    private void clear() {
        lower = Page.HEADER_BYTES;
        upper = special;
    }
}
