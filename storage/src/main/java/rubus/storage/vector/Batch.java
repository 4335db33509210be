package rubus.storage.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Some rows, as one vector for each column. Every row below [#size] counts: there are no holes.
public final class Batch {
    /// The most rows that a producer puts in a batch.
    public static final int MAX_ROWS = 2048;

    /// A producer ends a batch early once its values take this much, so that wide rows cannot exhaust memory.
    public static final long TARGET_BYTES = 4 << 20;

    private final Vector[] columns;
    private int size;

    public Batch(Vector... columns) {
        this.columns = columns;
    }

    /// An empty batch with vectors of its own.
    public static Batch of(List<Representation> columns) {
        return new Batch(columns.stream().map(Representation::newVector).toArray(Vector[]::new));
    }

    public int size() {
        return size;
    }

    public void setSize(int size) {
        this.size = size;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        return columns[index];
    }

    public LongVector longs(int index) {
        return (LongVector) columns[index];
    }

    public BytesVector bytes(int index) {
        return (BytesVector) columns[index];
    }

    public DecimalVector decimals(int index) {
        return (DecimalVector) columns[index];
    }

    /// Shows another producer's vector as a column. A batch that does so must not be cleared or appended to.
    public void setColumn(int index, Vector vector) {
        columns[index] = vector;
    }

    /// The same vectors in another batch, in which they can be replaced.
    public Batch shallowCopy() {
        Batch copy = new Batch(columns.clone());
        copy.size = size;
        return copy;
    }

    /// Empties the batch and its vectors.
    public void clear() {
        for (Vector column : columns) {
            column.reset(0);
        }
        size = 0;
    }

    /// Makes room for `rows` rows, keeping those that are there.
    public void reserve(int rows) {
        for (Vector column : columns) {
            column.reserve(rows);
        }
    }

    /// Adds a row for the caller to fill in, and returns its index.
    public int addRow() {
        reserve(size + 1);
        return size++;
    }

    /// Adds a copy of a row of `source`, whose leading columns match these.
    public void append(Batch source, int sourceRow) {
        int row = addRow();
        for (int i = 0; i < columns.length; i++) {
            columns[i].copy(row, source.columns[i], sourceRow);
        }
    }

    /// Adds copies of all the rows of `source`.
    public void appendAll(Batch source) {
        append(source, null, source.size);
    }

    /// Adds copies of `count` rows of `source`: those listed, or else the first.
    public void append(Batch source, int @Nullable [] rows, int count) {
        reserve(size + count);
        for (int i = 0; i < columns.length; i++) {
            columns[i].copyRows(size, source.columns[i], rows, count);
        }
        size += count;
    }

    /// Makes this batch the given rows of `source`, valid as long as the source is.
    public void gather(Batch source, int[] rows, int count) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].gather(source.columns[i], rows, count);
        }
        size = count;
    }

    /// Whether a producer should hand the batch over rather than add to it.
    public boolean isFull() {
        return size >= MAX_ROWS || (size > 0 && retainedBytes() >= TARGET_BYTES + (long) columns.length * (1 << 19));
    }

    /// The length of the byte strings in some rows.
    public long payloadBytes(Selection rows) {
        long bytes = 0;
        for (Vector column : columns) {
            if (column instanceof BytesVector strings) {
                for (int i = 0; i < rows.size(); i++) {
                    bytes += strings.isNull(rows.row(i)) ? 0 : strings.length(rows.row(i));
                }
            }
        }
        return bytes;
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
