package rubus.storage.table;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.SqlException;
import rubus.storage.value.ValueType;

/// A kind of table: what `CREATE TABLE ... USING` names.
public interface TableAccessMethod {
    String name();

    /// The method's OID in `pg_am`.
    int oid();

    /// The OID of the method's handler in `pg_proc`, if it is not to be derived from its name.
    default OptionalInt handlerOid() {
        return OptionalInt.empty();
    }

    /// Checks the options of a `WITH` clause, and returns them as the catalog should keep them, in the same order.
    /// Names are lower-case, and an option given without a value has the value `true`.
    Map<String, String> checkOptions(Map<String, String> options);

    /// The options whose values are lists of column names. The catalog checks the names and follows renamed and dropped
    /// columns; the method gets the columns' places, for [TableSpec#listedColumns].
    default Set<String> columnListOptions() {
        return Set.of();
    }

    /// Checks that a table's options suit its columns, whenever either changes.
    default void checkColumns(List<StoredColumn> columns, Map<String, String> options) {}

    /// Whether a table with these columns must be given a [ToastStore].
    boolean needsToast(List<StoredColumn> columns);

    /// The same, for a kind whose answer depends on the table's options.
    default boolean needsToast(List<StoredColumn> columns, Map<String, String> options) {
        return needsToast(columns);
    }

    /// Checks a column's `ENCODING` clause, which may be empty, and returns what the catalog should keep for the
    /// column.
    default Map<String, String> columnOptions(
            ValueType type, Map<String, String> written, Map<String, String> tableOptions) {
        if (!written.isEmpty()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "ENCODING clause only supported with column oriented tables");
        }
        return Map.of();
    }

    /// Whether files that were written under one set of options cannot be read under another.
    default boolean needsRewrite(Map<String, String> before, Map<String, String> after) {
        return false;
    }

    /// If not, a statement that changes or locks rows takes the [WriterLock] before its snapshot.
    default boolean hasRowLocks() {
        return true;
    }

    /// If not, its tables need no freezing: their `relfrozenxid` is 0, and so is what their vacuums and rewrites
    /// report.
    default boolean storesTransactionIds() {
        return true;
    }

    /// The tables that live and die with each table of this kind.
    default List<SideTableSpec> sideTables() {
        return List.of();
    }

    /// The names of the system tables, stored on the segments, that tables of this kind need handles on.
    default List<String> systemTables() {
        return List.of();
    }

    /// A handle on a table, whose files need not exist yet. It does no I/O.
    Table open(StorageEngine engine, TableSpec spec);
}
