package rubus.storage.appendoptimized;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rubus.storage.table.SideRow;
import rubus.storage.table.SideTable;
import rubus.storage.table.TableSpec;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;

/// A table's rows in its segment table and in the two system tables that all append-optimized tables share.
public final class Books {
    /// The last row number that has been reserved in each segment file, by the OID of the segment table.
    public static final String SEQUENCES = "gp_fastsequence";

    public static final String SEQUENCE_COLUMNS = "objid oid, objmod int8, last_sequence int8";

    /// The [Widths] of each segment file, by file node.
    public static final String WIDTHS = "gp_row_widths";

    public static final String WIDTH_COLUMNS = "relfilenode oid, segno int4, first_row_no int8, natts int4";

    private static final int OWNER = 0;
    private static final int NUMBER = 1;
    private static final int ROW = 2;
    private static final int COLUMN_COUNT = 3;

    private final Orientation orientation;
    private final SideTable segments;
    private final SideTable sequences;
    private final SideTable widths;
    private final long segmentsOid;
    private final long node;

    Books(TableSpec spec, Orientation orientation) {
        this.orientation = orientation;
        segments = spec.side(orientation.segmentTable().prefix());
        sequences = spec.side(SEQUENCES);
        widths = spec.side(WIDTHS);
        segmentsOid = Integer.toUnsignedLong(segments.table().spec().oid());
        node = Integer.toUnsignedLong(spec.file().node());
    }

    /// In order of number. A transaction that keeps its snapshot can see a version of its own beside an older one, and
    /// then its own counts.
    List<SegmentFile> files(Snapshot snapshot) {
        Map<Integer, SegmentFile> files = new TreeMap<>();
        for (SideRow row : segments.all(snapshot)) {
            SegmentFile file = orientation.decode(row);
            files.merge(
                    file.number(), file, (one, other) -> snapshot.transaction().owns(one.writer()) ? one : other);
        }
        return List.copyOf(files.values());
    }

    /// Stores the next version of a file's row, and returns it.
    ///
    /// @param frozen whether a first version is to be visible to every snapshot
    SegmentFile save(Transaction transaction, SegmentFile file, boolean frozen) {
        SideRow row = segments.newRow().at(file.tid(), file.writer());
        orientation.encode(file, row);
        if (file.isStored()) {
            segments.update(transaction, row);
        } else if (frozen) {
            segments.insertFrozen(transaction, row);
        } else {
            segments.insert(transaction, row);
        }
        return file.storedAs(row);
    }

    /// A file's row in [#SEQUENCES].
    record Sequence(int file, long last, long tid) {}

    List<Sequence> sequences(Snapshot snapshot) {
        return sequences.find(snapshot, segmentsOid).stream()
                .map(row -> new Sequence(row.getInt(NUMBER), row.getLong(ROW), row.tid()))
                .toList();
    }

    Sequence addSequence(Transaction transaction, int file) {
        SideRow row = sequenceRow(file, 0);
        sequences.insert(transaction, row);
        return new Sequence(file, 0, row.tid());
    }

    /// No rollback undoes this, and it is in the log before anything that could hold one of the numbers.
    Sequence advance(Transaction transaction, Sequence sequence, long last) {
        sequences.overwrite(transaction, sequenceRow(sequence.file, last).at(sequence.tid, Xid.INVALID));
        return new Sequence(sequence.file, last, sequence.tid);
    }

    Widths widths(Snapshot snapshot, int file) {
        Widths known = Widths.NONE;
        for (SideRow row : widths.find(snapshot, node, file)) {
            known = known.then(row.getLong(ROW), row.getInt(COLUMN_COUNT));
        }
        return known;
    }

    void addWidth(Transaction transaction, int file, long firstRow, int columns) {
        widths.insert(
                transaction,
                widths.newRow()
                        .set(OWNER, node)
                        .set(NUMBER, file)
                        .set(ROW, firstRow)
                        .set(COLUMN_COUNT, columns));
    }

    /// Deletes the table's rows in the system tables.
    void drop(Transaction transaction) {
        deleteAll(transaction, sequences, segmentsOid);
        deleteAll(transaction, widths, node);
    }

    /// Deletes the rows whose keys begin with a value.
    static void deleteAll(Transaction transaction, SideTable table, long key) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            table.find(snapshot, key).forEach(row -> table.delete(transaction, row));
        }
    }

    private SideRow sequenceRow(int file, long last) {
        return sequences.newRow().set(OWNER, segmentsOid).set(NUMBER, file).set(ROW, last);
    }
}
