package rubus.catalog.system;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ObjectAddress;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// Reads and writes what `COMMENT ON` has said about objects.
public final class Comments {
    private final CatalogStore store;
    private final Transaction transaction;

    public Comments(FunctionContext session) {
        this(SessionCatalog.of(session).shared().store(), session.transaction());
    }

    Comments(CatalogStore store, Transaction transaction) {
        this.store = store;
        this.transaction = transaction;
    }

    public @Nullable String get(ObjectAddress object) {
        return rows(object).stream()
                .filter(row -> column(row) == object.column())
                .map(row -> row.getString("description"))
                .findFirst()
                .orElse(null);
    }

    /// Replaces the comment on an object, which the caller has locked against other such changes.
    public void set(ObjectAddress object, @Nullable String text) {
        rows(object).stream()
                .filter(row -> column(row) == object.column())
                .forEach(row -> store.delete(transaction, row));
        if (text != null && !text.isEmpty()) {
            store.insert(transaction, List.of(row(object, text)));
        }
    }

    static SystemRow row(ObjectAddress object, String text) {
        SystemRow row = new SystemRow(catalogFor(object))
                .set("objoid", object.oid())
                .set("classoid", object.kind().catalog())
                .set("description", text);
        return object.column() == 0 ? row : row.set("objsubid", object.column());
    }

    /// Removes the comments on a whole object and on its columns.
    void forget(ObjectAddress object) {
        rows(object).forEach(row -> store.delete(transaction, row));
    }

    private List<SystemRow> rows(ObjectAddress object) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return store.rows(
                    catalogFor(object),
                    snapshot,
                    "objoid",
                    object.oid(),
                    object.kind().catalog());
        }
    }

    private static SystemRelation catalogFor(ObjectAddress object) {
        return object.kind().isShared() ? CatalogTables.SHARED_COMMENT : CatalogTables.COMMENT;
    }

    private static int column(SystemRow row) {
        return row.relation().shared() ? 0 : row.getInt("objsubid");
    }
}
