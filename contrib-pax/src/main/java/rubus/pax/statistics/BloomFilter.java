package rubus.pax.statistics;

import com.google.protobuf.ByteString;
import rubus.pax.proto.BloomFilterBasicInfo;
import rubus.storage.vector.LittleEndian;

/// A set of 32-bit hashes that may claim one it does not hold. Its size is a power of two, so that a filter with few
/// bits set can be folded in half.
public final class BloomFilter {
    /// With 8 bits for each distinct value, five hashes let about 2% of absent values through.
    private static final int HASHES = 5;

    private static final int FEWEST_BYTES = Long.BYTES;
    private static final double FULLEST_FOLDED = 0.5;

    /// A filter that is fuller than this lets a third of absent values through.
    private static final double FULLEST_USEFUL = 0.8;

    private final byte[] bits;

    /// An empty filter of at most this size.
    BloomFilter(int bytes) {
        bits = new byte[Integer.highestOneBit(Math.max(bytes, FEWEST_BYTES))];
    }

    /// An empty filter with at least a byte for each of `count` values.
    static BloomFilter sizedFor(int count) {
        return new BloomFilter(2 * count - 1);
    }

    public static boolean mightContain(BloomFilterBasicInfo info, ByteString bits, int hash) {
        long mixed = mix(hash);
        for (int i = 0; i < info.getHashes(); i++) {
            int bit = position(mixed, i, bits.size());
            if ((bits.byteAt(bit >>> 3) & (1 << (bit & 7))) == 0) {
                return false;
            }
        }
        return true;
    }

    static BloomFilterBasicInfo describe(ByteString bits) {
        return BloomFilterBasicInfo.newBuilder()
                .setHashes(HASHES)
                .setSeed(0)
                .setBits((long) bits.size() * Byte.SIZE)
                .build();
    }

    void add(int[] hashes, int count) {
        for (int at = 0; at < count; at++) {
            long mixed = mix(hashes[at]);
            for (int i = 0; i < HASHES; i++) {
                int bit = position(mixed, i, bits.length);
                bits[bit >>> 3] |= (byte) (1 << (bit & 7));
            }
        }
    }

    boolean isUseful() {
        return fillOfUnion(0, bits.length) <= FULLEST_USEFUL;
    }

    /// The bits, folded as far as keeps them sparse. The filter cannot be used afterwards.
    ByteString finish() {
        int length = bits.length;
        while (length > FEWEST_BYTES && fillOfUnion(length / 2, length / 2) <= FULLEST_FOLDED) {
            length /= 2;
            for (int at = 0; at < length; at++) {
                bits[at] |= bits[length + at];
            }
        }
        return ByteString.copyFrom(bits, 0, length);
    }

    /// The share of bits that are set in the first `length` bytes or in those from `other` on.
    private double fillOfUnion(int other, int length) {
        long set = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            set += Long.bitCount(LittleEndian.getLong(bits, at) | LittleEndian.getLong(bits, other + at));
        }
        return (double) set / Byte.SIZE / length;
    }

    private static int position(long mixed, int index, int bytes) {
        return ((int) mixed + index * ((int) (mixed >>> Integer.SIZE) | 1)) & (bytes * Byte.SIZE - 1);
    }

    /// Spreads a hash over 64 bits, as SplitMix64 does.
    private static long mix(int hash) {
        long mixed = (hash + 1L) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
