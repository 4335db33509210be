package rubus.storage.appendoptimized;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.SideRow;
import rubus.storage.table.SideTable;
import rubus.storage.table.SideTableSpec;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;

/// The side table that says which rows are deleted. Each of its rows covers [RowAddress#RANGE_ROWS] row numbers with a
/// bitmap, lowest bit first, without its trailing zero bytes.
public final class Visimap {
    public static final SideTableSpec TABLE = SideTableSpec.of(
                    Orientation.SCHEMA, "pg_aovisimap", 'M', "segno int4, first_row_no int8, visimap bytea")
            .withUniqueKey(2);

    private static final int NUMBER = 0;
    private static final int FIRST_ROW = 1;
    private static final int BITMAP = 2;

    /// One version of a row of the table.
    ///
    /// @param hidden by place in the range; it must not be changed
    /// @param tid where it is stored, or [Tid#NONE] if nothing in the range has been deleted
    /// @param writer the transaction that stored it
    public record Range(int segmentFile, long firstRow, BitSet hidden, long tid, long writer) {
        boolean covers(int file, long row) {
            return file == segmentFile && row - RowAddress.placeInRange(row) == firstRow;
        }

        boolean hides(long row) {
            return hidden.get(RowAddress.placeInRange(row));
        }
    }

    private final SideTable rows;

    Visimap(SideTable rows) {
        this.rows = rows;
    }

    /// The ranges of a file that have deleted rows, in order.
    public List<Range> ranges(Snapshot snapshot, int file) {
        return rows.find(snapshot, file).stream().map(Visimap::decode).toList();
    }

    /// The range that holds a row. If the snapshot sees a version of its own transaction's too, this may be either.
    Range range(Snapshot snapshot, int file, long row) {
        long firstRow = row - RowAddress.placeInRange(row);
        SideRow found = rows.last(snapshot, file, firstRow);
        return found == null ? new Range(file, firstRow, new BitSet(0), Tid.NONE, Xid.INVALID) : decode(found);
    }

    /// The version of a range that the snapshot's own transaction wrote, if the snapshot sees one. The index cannot be
    /// asked: it stops at the first visible version of a row, which may be one that a later transaction has
    /// replaced.
    @Nullable
    Range ownVersion(Snapshot snapshot, Range range) {
        return rows.all(snapshot).stream()
                .filter(row -> row.getInt(NUMBER) == range.segmentFile
                        && row.getLong(FIRST_ROW) == range.firstRow
                        && snapshot.transaction().owns(row.xmin()))
                .map(Visimap::decode)
                .findFirst()
                .orElse(null);
    }

    /// Stores the version after `newest`, which hides some more rows.
    void hide(Transaction transaction, Range newest, BitSet more) {
        BitSet hidden = new BitSet();
        hidden.or(newest.hidden);
        hidden.or(more);
        SideRow row = rows.newRow()
                .at(newest.tid, newest.writer)
                .set(NUMBER, newest.segmentFile)
                .set(FIRST_ROW, newest.firstRow)
                .set(BITMAP, Bytes.of(hidden.toByteArray()));
        if (newest.tid == Tid.NONE) {
            rows.insert(transaction, row);
        } else {
            rows.update(transaction, row);
        }
    }

    void clear(Transaction transaction, int file) {
        Books.deleteAll(transaction, rows, file);
    }

    private static Range decode(SideRow row) {
        Bytes bitmap = row.getBytes(BITMAP);
        return new Range(
                row.getInt(NUMBER),
                row.getLong(FIRST_ROW),
                BitSet.valueOf(ByteBuffer.wrap(bitmap.array(), bitmap.offset(), bitmap.length())),
                row.tid(),
                row.xmin());
    }
}
