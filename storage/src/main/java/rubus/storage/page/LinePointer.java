package rubus.storage.page;

/// A line pointer, packed in an int.
///
/// | bits     | field                                                |
/// |----------|------------------------------------------------------|
/// | 0 to 14  | the item's offset, or the item that a redirect names |
/// | 15 to 16 | state                                                |
/// | 17 to 31 | the item's length; 0 if it has no storage            |
public final class LinePointer {
    public static final int BYTES = 4;

    public static final int UNUSED = 0;
    public static final int NORMAL = 1;
    public static final int REDIRECT = 2;
    public static final int DEAD = 3;

    private static final int OFFSET_MASK = 0x7FFF;
    private static final int STATE_SHIFT = 15;
    private static final int LENGTH_SHIFT = 17;

    private LinePointer() {}

    public static int of(int offset, int state, int length) {
        return offset | state << STATE_SHIFT | length << LENGTH_SHIFT;
    }

    public static int offset(int pointer) {
        return pointer & OFFSET_MASK;
    }

    public static int state(int pointer) {
        return pointer >>> STATE_SHIFT & 3;
    }

    public static int length(int pointer) {
        return pointer >>> LENGTH_SHIFT;
    }
}
