package rubus.storage.appendoptimized;

import java.util.Collections;
import java.util.List;
import rubus.storage.table.SideRow;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;

/// One version of a segment file's row in `pg_aoseg_N` or `pg_aocsseg_N`.
///
/// @param extents by group; a column that was added since the last write has none
/// @param rows deleted ones included
/// @param tid where the version is stored, or [Tid#NONE] before the first is
/// @param writer the transaction that stored it
public record SegmentFile(
        int number,
        List<Extent> extents,
        long rows,
        long blocks,
        long modifications,
        State state,
        long tid,
        long writer) {
    public static final int FORMAT_VERSION = 3;

    /// How much of one group's file counts.
    public record Extent(long end, long uncompressed) {
        static final Extent EMPTY = new Extent(0, 0);
    }

    public enum State {
        IN_USE(1),
        /// Its rows have been moved, but an older snapshot may still read them here.
        AWAITING_DROP(2);

        private final int code;

        State(int code) {
            this.code = code;
        }

        static State of(int code) {
            return code == AWAITING_DROP.code ? AWAITING_DROP : IN_USE;
        }

        public int code() {
            return code;
        }
    }

    static SegmentFile unused(int number) {
        return new SegmentFile(number, List.of(), 0, 0, 0, State.IN_USE, Tid.NONE, Xid.INVALID);
    }

    /// What follows the dot in the name of a group's file.
    public int physicalNumber(int group) {
        return group * RowAddress.SEGMENT_FILES + number;
    }

    public Extent extent(int group) {
        return group < extents.size() ? extents.get(group) : Extent.EMPTY;
    }

    public long bytes() {
        long bytes = 0;
        for (Extent extent : extents) {
            bytes += extent.end;
        }
        return bytes;
    }

    boolean isStored() {
        return tid != Tid.NONE;
    }

    boolean isInUse() {
        return state == State.IN_USE;
    }

    SegmentFile grown(List<Extent> newExtents, long newRows, long newBlocks) {
        return new SegmentFile(
                number, newExtents, rows + newRows, blocks + newBlocks, modifications, state, tid, writer);
    }

    SegmentFile modified() {
        return new SegmentFile(number, extents, rows, blocks, modifications + 1, state, tid, writer);
    }

    SegmentFile awaitingDrop() {
        return new SegmentFile(number, extents, rows, blocks, modifications, State.AWAITING_DROP, tid, writer);
    }

    SegmentFile emptied() {
        return new SegmentFile(
                number,
                Collections.nCopies(extents.size(), Extent.EMPTY),
                0,
                0,
                modifications,
                State.IN_USE,
                tid,
                writer);
    }

    SegmentFile storedAs(SideRow row) {
        return new SegmentFile(number, extents, rows, blocks, modifications, state, row.tid(), row.xmin());
    }
}
