package rubus.executor.copy;

/// Tests the eight bytes of a long at once. A result has the high bit set in each byte that passes.
final class Lanes {
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long LOW_BITS = 0x7F7F_7F7F_7F7F_7F7FL;

    private Lanes() {}

    static long repeat(int character) {
        return ONES * (character & 0xFF);
    }

    static long equal(long word, long repeated) {
        long others = word ^ repeated;
        return ~(((others & LOW_BITS) + LOW_BITS) | others | LOW_BITS);
    }

    /// The control characters up to the carriage return, and all that is not ASCII.
    static long unusual(long word) {
        return (~((word & LOW_BITS) + repeat(0x7F - '\r')) | word) & ~LOW_BITS;
    }

    /// The place of the first byte that passed, or 8.
    static int first(long result) {
        return Long.numberOfTrailingZeros(result) / Byte.SIZE;
    }
}
