package rubus.storage.table;

import java.util.List;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Representation;

/// Something that a read can tell about each row.
public sealed interface ScanColumn {
    /// A column's value.
    record Value(int column) implements ScanColumn {}

    /// The bytes that a column's value takes in storage, as `pg_column_size` counts them; NULL for a NULL.
    record StoredSize(int column) implements ScanColumn {}

    /// The name of the method that a column's value is compressed with, or NULL if it is not.
    record Compression(int column) implements ScanColumn {}

    /// Facts about the row version, all held as longs. Transaction and command ids are unsigned 32-bit numbers.
    enum Header implements ScanColumn {
        /// The version's own address.
        CTID,
        /// The address under which indexes list the version.
        INDEX_TID,
        XMIN,
        XMAX,
        CMIN,
        CMAX
    }

    /// An empty batch that can hold `wanted`, read from a table with these columns.
    static Batch newBatch(List<ScanColumn> wanted, List<StoredColumn> columns) {
        return Batch.of(
                wanted.stream().map(each -> each.representation(columns)).toList());
    }

    /// For each of `wanted`, the table column whose value it is, or −1 if it is anything else.
    static int[] valueColumns(List<ScanColumn> wanted) {
        return wanted.stream()
                .mapToInt(each -> each instanceof Value ? each.source() : -1)
                .toArray();
    }

    /// The table column that this tells about, or −1 if it tells about the whole row.
    default int source() {
        return switch (this) {
            case Value(int column) -> column;
            case StoredSize(int column) -> column;
            case Compression(int column) -> column;
            case Header _ -> -1;
        };
    }

    default Representation representation(List<StoredColumn> columns) {
        return switch (this) {
            case Value(int column) -> columns.get(column).type().representation();
            case Compression _ -> Representation.BYTES;
            case StoredSize _, Header _ -> Representation.LONG;
        };
    }
}
