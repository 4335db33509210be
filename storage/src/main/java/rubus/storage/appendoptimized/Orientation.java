package rubus.storage.appendoptimized;

import java.util.ArrayList;
import java.util.List;
import rubus.storage.appendoptimized.SegmentFile.Extent;
import rubus.storage.appendoptimized.block.BlockFormat;
import rubus.storage.appendoptimized.block.BlockOptions;
import rubus.storage.appendoptimized.block.ColumnFormat;
import rubus.storage.appendoptimized.block.RowFormat;
import rubus.storage.table.SideRow;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableSpec;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// All that differs between a table of rows and a table of columns: how columns are grouped into files, and the row
/// that describes a segment file.
public enum Orientation {
    ROW(SideTableSpec.of(Orientation.SCHEMA, "pg_aoseg", 'o', """
            segno int4, eof int8, tupcount int8, varblockcount int8, eofuncompressed int8, modcount int8,
            formatversion int2, state int2""")) {
        @Override
        List<BlockFormat> formats(TableSpec table) {
            return List.of(new RowFormat(table.columns(), BlockOptions.of(table.options()), table.toast()));
        }

        @Override
        public SegmentFile decode(SideRow row) {
            return new SegmentFile(
                    row.getInt(0),
                    List.of(new Extent(row.getLong(1), row.getLong(4))),
                    row.getLong(2),
                    row.getLong(3),
                    row.getLong(5),
                    SegmentFile.State.of(row.getInt(7)),
                    row.tid(),
                    row.xmin());
        }

        @Override
        void encode(SegmentFile file, SideRow row) {
            row.set(0, file.number())
                    .set(1, file.extent(0).end())
                    .set(2, file.rows())
                    .set(3, file.blocks())
                    .set(4, file.extent(0).uncompressed())
                    .set(5, file.modifications())
                    .set(6, SegmentFile.FORMAT_VERSION)
                    .set(7, file.state().code());
        }
    },

    /// `vpinfo` holds, for each column, the end of its file and the uncompressed size, 8 bytes each.
    COLUMN(SideTableSpec.of(Orientation.SCHEMA, "pg_aocsseg", 'o', """
            segno int4, tupcount int8, varblockcount int8, vpinfo bytea, modcount int8, formatversion int2,
            state int2""")) {
        private static final int EXTENT_BYTES = 2 * Long.BYTES;

        @Override
        List<BlockFormat> formats(TableSpec table) {
            boolean checksum = BlockOptions.of(table.options()).checksum();
            List<BlockFormat> formats = new ArrayList<>();
            for (StoredColumn column : table.columns()) {
                formats.add(new ColumnFormat(
                        formats.size(),
                        column,
                        BlockOptions.of(column.options()).withChecksum(checksum)));
            }
            return List.copyOf(formats);
        }

        @Override
        public SegmentFile decode(SideRow row) {
            Bytes info = row.getBytes(3);
            List<Extent> extents = new ArrayList<>();
            for (int at = info.offset(); at < info.end(); at += EXTENT_BYTES) {
                extents.add(new Extent(
                        LittleEndian.getLong(info.array(), at), LittleEndian.getLong(info.array(), at + Long.BYTES)));
            }
            return new SegmentFile(
                    row.getInt(0),
                    extents,
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(4),
                    SegmentFile.State.of(row.getInt(6)),
                    row.tid(),
                    row.xmin());
        }

        @Override
        void encode(SegmentFile file, SideRow row) {
            byte[] info = new byte[file.extents().size() * EXTENT_BYTES];
            for (int group = 0; group < file.extents().size(); group++) {
                LittleEndian.setLong(
                        info, group * EXTENT_BYTES, file.extent(group).end());
                LittleEndian.setLong(
                        info,
                        group * EXTENT_BYTES + Long.BYTES,
                        file.extent(group).uncompressed());
            }
            row.set(0, file.number())
                    .set(1, file.rows())
                    .set(2, file.blocks())
                    .set(3, Bytes.of(info))
                    .set(4, file.modifications())
                    .set(5, SegmentFile.FORMAT_VERSION)
                    .set(6, file.state().code());
        }
    };

    /// The schema of the side tables.
    public static final String SCHEMA = "pg_aoseg";

    @SuppressWarnings("ImmutableEnumChecker") // a record of strings and numbers
    private final SideTableSpec segmentTable;

    Orientation(SideTableSpec segmentTable) {
        this.segmentTable = segmentTable;
    }

    public SideTableSpec segmentTable() {
        return segmentTable;
    }

    /// Reads a row of the [#segmentTable].
    public abstract SegmentFile decode(SideRow row);

    abstract void encode(SegmentFile file, SideRow row);

    /// By group.
    abstract List<BlockFormat> formats(TableSpec table);
}
