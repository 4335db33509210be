package rubus.storage.btree;

import rubus.storage.page.Page;

/// A view of block 0.
///
/// | offset | size | field                       |
/// |--------|------|-----------------------------|
/// | 24     | 4    | magic number                |
/// | 28     | 4    | format version              |
/// | 32     | 4    | the first free page, or 0   |
/// | 36     | 4    | the number of free pages    |
record Metapage(Page page) {
    static final int BLOCK = 0;

    static final int MAGIC = Page.HEADER_BYTES;
    static final int VERSION = MAGIC + 4;
    static final int FIRST_FREE = MAGIC + 8;
    static final int FREE_COUNT = MAGIC + 12;
    private static final int END = MAGIC + 16;

    /// PostgreSQL's numbers for a B-tree that breaks ties by row address, which tools look for in `bt_metap`.
    private static final int MAGIC_NUMBER = 0x053162;

    private static final int CURRENT_VERSION = 4;

    void initialize() {
        page.initialize(Node.SPECIAL_BYTES);
        page.putShort(Node.FLAGS, Node.META);
        page.putShort(Page.LOWER, END);
        page.putInt(MAGIC, MAGIC_NUMBER);
        page.putInt(VERSION, CURRENT_VERSION);
    }

    int firstFree() {
        return page.getInt(FIRST_FREE);
    }

    int freeCount() {
        return page.getInt(FREE_COUNT);
    }
}
