package rubus.storage.chunk;

import java.util.Arrays;

/// Longs kept as their distances from the least, in the narrowest array that holds those. Each width has loops of its
/// own, so that none of them asks for the width of a row.
sealed interface PackedLongs {
    /// Packs the first `count` values, which lie between `least` and `greatest`.
    static PackedLongs of(long[] values, int count, long least, long greatest) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
        if (bits == 0) {
            return new Same(least);
        }
        if (bits <= Byte.SIZE) {
            byte[] codes = new byte[count];
            for (int row = 0; row < count; row++) {
                codes[row] = (byte) (values[row] - least + Byte.MIN_VALUE);
            }
            return new OfBytes(codes, least - Byte.MIN_VALUE);
        }
        if (bits <= Short.SIZE) {
            short[] codes = new short[count];
            for (int row = 0; row < count; row++) {
                codes[row] = (short) (values[row] - least + Short.MIN_VALUE);
            }
            return new OfShorts(codes, least - Short.MIN_VALUE);
        }
        if (bits <= Integer.SIZE) {
            int[] codes = new int[count];
            for (int row = 0; row < count; row++) {
                codes[row] = (int) (values[row] - least + Integer.MIN_VALUE);
            }
            return new OfInts(codes, least - Integer.MIN_VALUE);
        }
        return new OfLongs(Arrays.copyOf(values, count));
    }

    long get(int row);

    /// Puts the values of consecutive rows in `out`, from `at` on.
    void read(int from, int count, long[] out, int at);

    /// Puts the values of the rows listed from `rows[first]` on at the start of `out`.
    void gather(int[] rows, int first, int count, long[] out);

    /// Lists in `rows` those of some rows whose values are from `low` to `high`, and returns how many. The bounds must
    /// be within those of the values.
    ///
    /// @param listed whether the rows are the first `count` of `rows`, and not simply the first
    default int keepBetween(long low, long high, boolean listed, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = listed ? rows[i] : i;
            rows[kept] = row;
            kept += isBetween(get(row), low, high);
        }
        return kept;
    }

    /// Like [#keepBetween], for the values at which `marks` has a 1 and not a 0.
    default int keepMarked(byte[] marks, boolean listed, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = listed ? rows[i] : i;
            rows[kept] = row;
            kept += marks[(int) get(row)];
        }
        return kept;
    }

    private static int isBetween(long value, long low, long high) {
        return (int) (~((value - low) | (high - value)) >>> (Long.SIZE - 1));
    }

    long retainedBytes();

    record Same(long value) implements PackedLongs {
        @Override
        public long get(int row) {
            return value;
        }

        @Override
        public void read(int from, int count, long[] out, int at) {
            Arrays.fill(out, at, at + count, value);
        }

        @Override
        public void gather(int[] rows, int first, int count, long[] out) {
            read(0, count, out, 0);
        }

        @Override
        public long retainedBytes() {
            return 0;
        }
    }

    record OfBytes(byte[] codes, long base) implements PackedLongs {
        @Override
        public int keepBetween(long low, long high, boolean listed, int[] rows, int count) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = listed ? rows[i] : i;
                rows[kept] = row;
                kept += isBetween(codes[row], low - base, high - base);
            }
            return kept;
        }

        @Override
        public int keepMarked(byte[] marks, boolean listed, int[] rows, int count) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = listed ? rows[i] : i;
                rows[kept] = row;
                kept += marks[(int) base + codes[row]];
            }
            return kept;
        }

        @Override
        public long get(int row) {
            return base + codes[row];
        }

        @Override
        public void read(int from, int count, long[] out, int at) {
            for (int i = 0; i < count; i++) {
                out[at + i] = base + codes[from + i];
            }
        }

        @Override
        public void gather(int[] rows, int first, int count, long[] out) {
            for (int i = 0; i < count; i++) {
                out[i] = base + codes[rows[first + i]];
            }
        }

        @Override
        public long retainedBytes() {
            return codes.length;
        }
    }

    record OfShorts(short[] codes, long base) implements PackedLongs {
        @Override
        public int keepBetween(long low, long high, boolean listed, int[] rows, int count) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = listed ? rows[i] : i;
                rows[kept] = row;
                kept += isBetween(codes[row], low - base, high - base);
            }
            return kept;
        }

        @Override
        public long get(int row) {
            return base + codes[row];
        }

        @Override
        public void read(int from, int count, long[] out, int at) {
            for (int i = 0; i < count; i++) {
                out[at + i] = base + codes[from + i];
            }
        }

        @Override
        public void gather(int[] rows, int first, int count, long[] out) {
            for (int i = 0; i < count; i++) {
                out[i] = base + codes[rows[first + i]];
            }
        }

        @Override
        public long retainedBytes() {
            return (long) codes.length * Short.BYTES;
        }
    }

    record OfInts(int[] codes, long base) implements PackedLongs {
        @Override
        public int keepBetween(long low, long high, boolean listed, int[] rows, int count) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = listed ? rows[i] : i;
                rows[kept] = row;
                kept += isBetween(codes[row], low - base, high - base);
            }
            return kept;
        }

        @Override
        public long get(int row) {
            return base + codes[row];
        }

        @Override
        public void read(int from, int count, long[] out, int at) {
            for (int i = 0; i < count; i++) {
                out[at + i] = base + codes[from + i];
            }
        }

        @Override
        public void gather(int[] rows, int first, int count, long[] out) {
            for (int i = 0; i < count; i++) {
                out[i] = base + codes[rows[first + i]];
            }
        }

        @Override
        public long retainedBytes() {
            return (long) codes.length * Integer.BYTES;
        }
    }

    record OfLongs(long[] values) implements PackedLongs {
        @Override
        public long get(int row) {
            return values[row];
        }

        @Override
        public void read(int from, int count, long[] out, int at) {
            System.arraycopy(values, from, out, at, count);
        }

        @Override
        public void gather(int[] rows, int first, int count, long[] out) {
            for (int i = 0; i < count; i++) {
                out[i] = values[rows[first + i]];
            }
        }

        @Override
        public long retainedBytes() {
            return (long) values.length * Long.BYTES;
        }
    }
}
