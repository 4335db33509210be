package rubus.storage.value;

/// A row's address, packed in a long.
///
/// | bits     | field                                                     |
/// |----------|-----------------------------------------------------------|
/// | 0 to 15  | the line pointer's number, from 1                         |
/// | 16 to 47 | the block                                                 |
/// | 48 to 62 | the segment plus 1, or 0 if the address does not name one |
///
/// Storage works inside one segment and uses addresses without it. The executor adds it, since addresses repeat
/// across segments.
public final class Tid {
    /// The address of no row.
    public static final long NONE = 0;

    /// How many segments addresses can tell apart.
    public static final int MAX_SEGMENTS = Short.MAX_VALUE;

    private static final int BLOCK_SHIFT = 16;
    private static final int SEGMENT_SHIFT = 48;

    private Tid() {}

    public static long of(int block, int item) {
        return Integer.toUnsignedLong(block) << BLOCK_SHIFT | item;
    }

    public static int block(long tid) {
        return (int) (tid >>> BLOCK_SHIFT);
    }

    public static int item(long tid) {
        return (int) tid & 0xFFFF;
    }

    public static long onSegment(long tid, int segment) {
        return tid | (segment + 1L) << SEGMENT_SHIFT;
    }

    /// The segment, or −1 if the address names none.
    public static int segment(long tid) {
        return (int) (tid >>> SEGMENT_SHIFT) - 1;
    }

    public static long withoutSegment(long tid) {
        return tid & ((1L << SEGMENT_SHIFT) - 1);
    }
}
