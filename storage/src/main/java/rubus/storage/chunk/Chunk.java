package rubus.storage.chunk;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.storage.filter.Range;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// One column's values for some consecutive rows, in a form that is small and quick to scan.
///
/// | values                                   | form                                       |
/// |------------------------------------------|--------------------------------------------|
/// | held as longs; numerics of one scale     | [NumberChunk]: narrow integers             |
/// | byte strings, few of them distinct       | [DictionaryChunk]: narrow codes            |
/// | other byte strings                       | [StringChunk]: one array, and offsets      |
/// | other numerics                           | [DecimalChunk]: objects                    |
public abstract sealed class Chunk implements Cacheable
        permits NumberChunk, DictionaryChunk, StringChunk, DecimalChunk {
    /// The rows that a chunk should have: enough to make a look-up cheap, and few enough for its bounds to be tight.
    public static final int ROWS = 8 * Batch.MAX_ROWS;

    private final @Nullable ValueType type;
    private final int rowCount;
    /// A bit for each row, or nothing if none is NULL.
    private final long[] nulls;

    private final boolean hasValues;

    /// Found when first asked for, since most columns are never filtered on and some have no order.
    private volatile @Nullable Range range;

    Chunk(@Nullable ValueType type, Vector values, int rowCount) {
        this.type = type;
        this.rowCount = rowCount;
        long[] bits = new long[values.mayHaveNulls() ? Math.ceilDiv(rowCount, Long.SIZE) : 0];
        int nullCount = 0;
        for (int row = 0; values.mayHaveNulls() && row < rowCount; row++) {
            if (values.isNull(row)) {
                bits[row >>> 6] |= 1L << row;
                nullCount++;
            }
        }
        nulls = nullCount > 0 ? bits : new long[0];
        hasValues = nullCount < rowCount;
    }

    /// A chunk with copies of the first `count` rows of `values`, whose bytes must come to less than 1 GB.
    ///
    /// @param type null for what no filter mentions, such as addresses and stored sizes
    public static Chunk of(@Nullable ValueType type, Vector values, int count) {
        return switch (values) {
            case LongVector longs -> new NumberChunk(type, longs, count);
            case DecimalVector decimals ->
                decimals.isUniform() ? new NumberChunk(type, decimals, count) : new DecimalChunk(type, decimals, count);
            case BytesVector strings -> {
                Chunk dictionary = DictionaryChunk.tryOf(type, strings, count);
                yield dictionary != null ? dictionary : new StringChunk(type, strings, count);
            }
        };
    }

    /// What the values from row `from` up to `to` take beyond the few bytes that any does, so that whoever collects
    /// them can stop before they are too many for a chunk.
    static long payloadBytes(Vector values, int from, int to) {
        long bytes = 0;
        if (values instanceof BytesVector strings) {
            for (int row = from; row < to; row++) {
                bytes += strings.isNull(row) ? 0 : strings.length(row);
            }
        } else if (values instanceof DecimalVector decimals && !decimals.isUniform()) {
            for (int row = from; row < to; row++) {
                Decimal value = decimals.isNull(row) ? Decimal.ZERO : decimals.get(row);
                bytes += value.isCompact() || !value.isFinite()
                        ? 0
                        : value.toBigDecimal().unscaledValue().bitLength() / Byte.SIZE;
            }
        }
        return bytes;
    }

    public final @Nullable ValueType type() {
        return type;
    }

    public final int rowCount() {
        return rowCount;
    }

    public final boolean hasNulls() {
        return nulls.length > 0;
    }

    public final boolean hasValues() {
        return hasValues;
    }

    /// The least and the greatest value, or null if all are NULL. The type must have an order.
    public final @Nullable Range range() {
        Range known = range;
        if (known == null && hasValues) {
            known = findRange();
            range = known;
        }
        return known;
    }

    /// Sets a row of `out`, which may then refer to the chunk's bytes.
    public final void copy(int row, Vector out, int outRow) {
        if (isNull(row)) {
            out.setNull(outRow);
        } else {
            copyValue(row, out, outRow);
        }
    }

    @Override
    public final long retainedBytes() {
        return (long) nulls.length * Long.BYTES + valueBytes();
    }

    final boolean isNull(int row) {
        return hasNulls() && (nulls[row >>> 6] >>> row & 1) != 0;
    }

    final void markNulls(Rows rows, Vector out) {
        int[] listed = rows.listed();
        if (hasNulls() && listed == null) {
            out.setNulls(nulls, rows.first(), rows.count());
        } else if (hasNulls() && listed != null) {
            out.setNulls(nulls, listed, rows.first(), rows.count());
        }
    }

    /// Makes a reader's vector hold the given rows.
    void read(Rows rows, ChunkReader reader) {
        Vector out = reader.reset(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            copy(rows.get(i), out, i);
        }
    }

    @Nullable
    Range findRange() {
        Vector values = requireNonNull(type).newVector();
        values.reset(rowCount);
        for (int row = 0; row < rowCount; row++) {
            copy(row, values, row);
        }
        return Range.of(type, values, rowCount);
    }

    abstract void copyValue(int row, Vector out, int outRow);

    abstract long valueBytes();
}
