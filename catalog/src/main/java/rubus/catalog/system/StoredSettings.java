package rubus.catalog.system;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRow;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// What ALTER ROLE and ALTER DATABASE have set for new sessions.
public final class StoredSettings {
    /// In the place of a database or a role, stands for all of them.
    public static final int ALL = 0;

    private final CatalogStore store;
    private final Transaction transaction;

    public StoredSettings(FunctionContext session) {
        this(SessionCatalog.of(session).shared().store(), session.transaction());
    }

    StoredSettings(CatalogStore store, Transaction transaction) {
        this.store = store;
        this.transaction = transaction;
    }

    /// The values by name, in the order in which they were first set.
    public Map<String, String> get(int database, int role) {
        SystemRow row = row(database, role);
        return row == null ? Map.of() : DefinitionReader.options(row, "setconfig");
    }

    public void change(int database, int role, Consumer<Map<String, String>> change) {
        transaction.lock(new LockTag.CatalogObject(database, AccessTables.SETTINGS.oid(), role), LockMode.EXCLUSIVE);
        Map<String, String> values = new LinkedHashMap<>(get(database, role));
        SystemRow row = new SystemRow(AccessTables.SETTINGS)
                .set("setdatabase", database)
                .set("setrole", role);
        if (!values.isEmpty()) {
            store.delete(transaction, row);
        }
        change.accept(values);
        if (!values.isEmpty()) {
            store.insert(transaction, List.of(row.set("setconfig", DefinitionRows.settings(values))));
        }
    }

    /// Removes the settings of a database or role that is dropped.
    void forget(String column, int oid) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            store.all(AccessTables.SETTINGS, snapshot).stream()
                    .filter(row -> row.getInt(column) == oid)
                    .forEach(row -> store.delete(transaction, row));
        }
    }

    private @Nullable SystemRow row(int database, int role) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return store.row(AccessTables.SETTINGS, snapshot, "setdatabase", database, role);
        }
    }
}
