package rubus.pax;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import rubus.pax.options.PaxOptions;
import rubus.pax.store.FileEntry;
import rubus.pax.store.FileNumbers;
import rubus.pax.store.Manifest;
import rubus.pax.store.Store;
import rubus.storage.engine.StorageEngine;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.table.TableSpec;
import rubus.storage.value.ValueType;

/// `USING pax`.
public final class PaxAccessMethod implements TableAccessMethod {
    static final int OID = 7047;

    private static final int HANDLER_OID = 7600;

    @Override
    public String name() {
        return "pax";
    }

    @Override
    public int oid() {
        return OID;
    }

    @Override
    public OptionalInt handlerOid() {
        return OptionalInt.of(HANDLER_OID);
    }

    @Override
    public Map<String, String> checkOptions(Map<String, String> options) {
        PaxOptions.checkTable(options);
        return options;
    }

    @Override
    public Set<String> columnListOptions() {
        return PaxOptions.COLUMN_LISTS;
    }

    @Override
    public void checkColumns(List<StoredColumn> columns, Map<String, String> options) {
        PaxOptions.of(options, columns);
    }

    @Override
    public Map<String, String> columnOptions(
            ValueType type, Map<String, String> written, Map<String, String> tableOptions) {
        PaxOptions.checkColumn(written, tableOptions);
        return written;
    }

    @Override
    public boolean needsToast(List<StoredColumn> columns) {
        return false;
    }

    @Override
    public boolean storesTransactionIds() {
        return false;
    }

    @Override
    public boolean hasRowLocks() {
        return false;
    }

    @Override
    public List<SideTableSpec> sideTables() {
        return List.of(SideTableSpec.of(PaxCatalogs.SCHEMA.name(), Manifest.PREFIX, 'o', FileEntry.COLUMNS)
                .withPrimaryKey(1)
                .withToast());
    }

    @Override
    public List<String> systemTables() {
        return List.of(FileNumbers.TABLE);
    }

    @Override
    public Table open(StorageEngine engine, TableSpec spec) {
        return new PaxTable(new Store(engine, spec));
    }
}
