package rubus.storage.table;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LongVector;

/// A row of a [SideTable], whose values are integers or bytes. A new one is all NULLs.
public final class SideRow {
    private final @Nullable Object[] values;
    private long tid = Tid.NONE;
    private long xmin = Xid.INVALID;

    public SideRow(int width) {
        values = new Object[width];
    }

    /// A copy of the first `width` values of a batch's row.
    public static SideRow of(Batch batch, int at, int width) {
        SideRow row = new SideRow(width);
        for (int column = 0; column < width; column++) {
            if (batch.column(column).isNull(at)) {
                continue;
            }
            if (batch.column(column) instanceof LongVector longs) {
                row.set(column, longs.get(at));
            } else {
                row.set(column, Bytes.of(batch.bytes(column).get(at).toArray()));
            }
        }
        return row;
    }

    public boolean isNull(int column) {
        return values[column] == null;
    }

    public long getLong(int column) {
        return (Long) requireNonNull(values[column]);
    }

    public int getInt(int column) {
        return (int) getLong(column);
    }

    public Bytes getBytes(int column) {
        return (Bytes) requireNonNull(values[column]);
    }

    /// An OID is given unsigned, and a Boolean as 0 or 1.
    public SideRow set(int column, long value) {
        values[column] = value;
        return this;
    }

    /// The bytes must not change afterwards.
    public SideRow set(int column, @Nullable Bytes value) {
        values[column] = value;
        return this;
    }

    /// The address of the version that was read, or last written through this object.
    public long tid() {
        return tid;
    }

    /// The transaction that wrote that version.
    public long xmin() {
        return xmin;
    }

    /// Says which version the row stands for.
    public SideRow at(long address, long writer) {
        tid = address;
        xmin = writer;
        return this;
    }

    public SideRow copy() {
        SideRow copy = new SideRow(values.length).at(tid, xmin);
        System.arraycopy(values, 0, copy.values, 0, values.length);
        return copy;
    }
}
