package rubus.storage.relation;

import java.util.List;

/// How a relation's rows are spread over the segments.
///
/// @param columns the key's columns; empty unless the rows are hashed
public record Distribution(Kind kind, List<Integer> columns) {
    public static final Distribution RANDOM = new Distribution(Kind.RANDOM, List.of());
    public static final Distribution REPLICATED = new Distribution(Kind.REPLICATED, List.of());
    public static final Distribution COORDINATOR = new Distribution(Kind.COORDINATOR, List.of());

    private static final long JUMP_MULTIPLIER = 2862933555777941757L;

    public enum Kind {
        HASHED,
        RANDOM,
        /// Every segment has every row.
        REPLICATED,
        /// The rows are on no segment, but with the coordinator. Such are the system relations.
        COORDINATOR
    }

    public static Distribution hashed(List<Integer> columns) {
        return new Distribution(Kind.HASHED, columns);
    }

    /// Adds the next column's hash, 0 for a NULL, to the hash of a key, which starts at 0.
    public static int combine(int keyHash, int columnHash) {
        return Integer.rotateLeft(keyHash, 1) ^ columnHash;
    }

    /// The segment of a key: Lamping and Veach's jump consistent hash, as Cloudberry uses it.
    public static int segmentOf(int keyHash, int segmentCount) {
        long state = Integer.toUnsignedLong(keyHash);
        int segment = 0;
        while (true) {
            state = state * JUMP_MULTIPLIER + 1;
            long next = (long) ((segment + 1) * ((double) (1L << 31) / (double) ((state >>> 33) + 1)));
            if (next >= segmentCount) {
                return segment;
            }
            segment = (int) next;
        }
    }
}
