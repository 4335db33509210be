package rubus.storage.table;

import java.util.List;
import java.util.Map;
import rubus.storage.engine.StorageEngine;

/// A kind of table: what `CREATE TABLE ... USING` names.
public interface TableAccessMethod {
    String name();

    /// The method's OID in `pg_am`.
    int oid();

    /// Checks the options of a `WITH` clause, and returns them as the catalog should keep them, in the same order.
    /// Names are lower-case, and an option given without a value has the value `true`.
    Map<String, String> checkOptions(Map<String, String> options);

    /// Whether a table with these columns must be given a [ToastStore].
    boolean needsToast(List<StoredColumn> columns);

    /// A handle on a table, whose files need not exist yet. It does no I/O.
    Table open(StorageEngine engine, TableSpec spec);
}
