package rubus.storage.appendoptimized;

import java.util.List;
import java.util.Map;
import rubus.storage.appendoptimized.block.BlockOptions;
import rubus.storage.appendoptimized.block.RowFormat;
import rubus.storage.engine.StorageEngine;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.table.TableSpec;
import rubus.storage.value.ValueType;

/// The `ao_row` and `ao_column` kinds of table.
public record AppendOptimizedMethod(Orientation orientation) implements TableAccessMethod {
    private static final int ROW_OID = 7024;
    private static final int COLUMN_OID = 7166;

    public boolean isColumnar() {
        return orientation == Orientation.COLUMN;
    }

    @Override
    public String name() {
        return isColumnar() ? "ao_column" : "ao_row";
    }

    @Override
    public int oid() {
        return isColumnar() ? COLUMN_OID : ROW_OID;
    }

    @Override
    public Map<String, String> checkOptions(Map<String, String> options) {
        return BlockOptions.checkTable(options, isColumnar());
    }

    @Override
    public Map<String, String> columnOptions(
            ValueType type, Map<String, String> written, Map<String, String> tableOptions) {
        return isColumnar()
                ? BlockOptions.columnEncoding(written, tableOptions)
                : TableAccessMethod.super.columnOptions(type, written, tableOptions);
    }

    @Override
    public boolean needsRewrite(Map<String, String> before, Map<String, String> after) {
        return !BlockOptions.of(before).equals(BlockOptions.of(after));
    }

    @Override
    public boolean needsToast(List<StoredColumn> columns) {
        return needsToast(columns, Map.of());
    }

    @Override
    public boolean needsToast(List<StoredColumn> columns, Map<String, String> options) {
        return !isColumnar() && RowFormat.needsToast(columns, BlockOptions.of(options));
    }

    @Override
    public boolean hasRowLocks() {
        return false;
    }

    @Override
    public boolean storesTransactionIds() {
        return false;
    }

    @Override
    public List<SideTableSpec> sideTables() {
        return List.of(orientation.segmentTable(), Visimap.TABLE, BlockDirectory.TABLE);
    }

    @Override
    public List<String> systemTables() {
        return List.of(Books.SEQUENCES, Books.WIDTHS);
    }

    @Override
    public AppendOptimizedTable open(StorageEngine engine, TableSpec spec) {
        return new AppendOptimizedTable(engine, spec, orientation);
    }
}
