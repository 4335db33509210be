package rubus.storage.appendoptimized;

import java.util.List;
import java.util.stream.IntStream;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.table.SideRow;
import rubus.storage.table.SideTable;
import rubus.storage.table.SideTableSpec;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// The side table that lists the blocks of an indexed table, so that a row can be found without reading its file from
/// the start. What it lists of a file is always a prefix of that file's blocks.
///
/// | offset | size | field of each entry in a minipage |
/// |--------|------|-----------------------------------|
/// | 0      | 8    | the block's first row number      |
/// | 8      | 8    | its offset in the file            |
/// | 16     | 8    | its number of rows                |
public final class BlockDirectory {
    public static final SideTableSpec TABLE = SideTableSpec.of(
                    Orientation.SCHEMA,
                    "pg_aoblkdir",
                    'b',
                    "segno int4, columngroup_no int4, first_row_no int8, minipage bytea")
            .withUniqueKey(3)
            .onlyWithIndex();

    private static final int NUMBER = 0;
    private static final int GROUP = 1;
    private static final int FIRST_ROW = 2;
    private static final int MINIPAGE = 3;
    private static final int ENTRY_BYTES = 3 * Long.BYTES;
    private static final int MINIPAGE_ENTRIES = 161;

    public record Entry(long firstRow, long offset, int rowCount) {}

    /// One row of the table.
    public record Minipage(long tid, int segmentFile, int group, List<Entry> entries) {}

    private final SideTable rows;

    BlockDirectory(SideTable rows) {
        this.rows = rows;
    }

    /// In order of file, group and row number.
    public List<Minipage> minipages(Snapshot snapshot) {
        return rows.find(snapshot).stream()
                .map(row -> new Minipage(row.tid(), row.getInt(NUMBER), row.getInt(GROUP), entriesOf(row)))
                .toList();
    }

    List<Entry> entries(Snapshot snapshot, int file, int group) {
        return rows.find(snapshot, file, group).stream()
                .flatMap(row -> entriesOf(row).stream())
                .toList();
    }

    boolean wasCreatedBy(Transaction transaction) {
        return transaction.created(rows.table().spec().file());
    }

    /// Lists those of a file's blocks that are not listed yet. The caller keeps other writers of the file out.
    void extend(Snapshot latest, int file, int group, Blocks blocks) {
        SideRow row = rows.last(latest, file, group);
        Bytes minipage = row == null ? Bytes.EMPTY : row.getBytes(MINIPAGE);
        int next =
                row == null ? 0 : blocks.holdingOffset(entryAt(minipage, minipage.length() - ENTRY_BYTES).offset) + 1;
        int room = MINIPAGE_ENTRIES - minipage.length() / ENTRY_BYTES;
        if (row != null && room > 0 && next < blocks.count()) {
            int end = Math.min(blocks.count(), next + room);
            rows.update(latest.transaction(), row.set(MINIPAGE, with(minipage, blocks, next, end)));
            next = end;
        }
        for (; next < blocks.count(); next += MINIPAGE_ENTRIES) {
            Bytes entries = with(Bytes.EMPTY, blocks, next, Math.min(blocks.count(), next + MINIPAGE_ENTRIES));
            rows.insert(
                    latest.transaction(),
                    rows.newRow()
                            .set(NUMBER, file)
                            .set(GROUP, group)
                            .set(FIRST_ROW, blocks.get(next).firstRow())
                            .set(MINIPAGE, entries));
        }
    }

    void clear(Transaction transaction, int file) {
        Books.deleteAll(transaction, rows, file);
    }

    private static Bytes with(Bytes minipage, Blocks blocks, int from, int end) {
        byte[] bytes = new byte[minipage.length() + (end - from) * ENTRY_BYTES];
        System.arraycopy(minipage.array(), minipage.offset(), bytes, 0, minipage.length());
        for (int index = from, at = minipage.length(); index < end; index++, at += ENTRY_BYTES) {
            Block block = blocks.get(index);
            LittleEndian.setLong(bytes, at, block.firstRow());
            LittleEndian.setLong(bytes, at + Long.BYTES, block.offset());
            LittleEndian.setLong(bytes, at + 2 * Long.BYTES, block.rowCount());
        }
        return Bytes.of(bytes);
    }

    private static List<Entry> entriesOf(SideRow row) {
        Bytes minipage = row.getBytes(MINIPAGE);
        return IntStream.range(0, minipage.length() / ENTRY_BYTES)
                .mapToObj(index -> entryAt(minipage, index * ENTRY_BYTES))
                .toList();
    }

    private static Entry entryAt(Bytes minipage, int offset) {
        int at = minipage.offset() + offset;
        return new Entry(
                LittleEndian.getLong(minipage.array(), at),
                LittleEndian.getLong(minipage.array(), at + Long.BYTES),
                (int) LittleEndian.getLong(minipage.array(), at + 2 * Long.BYTES));
    }
}
