package rubus.executor.session;

import static rubus.storage.error.SqlState.INVALID_CURSOR_STATE;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Volatility;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.operator.Site;
import rubus.executor.operator.Sites;
import rubus.executor.session.statement.Cursor;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowReader;
import rubus.storage.transaction.Snapshot;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;

/// WHERE CURRENT OF, which analysis turns into `ctid = gp_cursor_row(cursor, table)`.
final class CursorFunctions {
    private CursorFunctions() {}

    /// The newest version of the row on which a cursor stands.
    @ScalarFunction(
            name = "gp_cursor_row",
            arguments = {"text", "oid"},
            returns = "tid",
            volatility = Volatility.STABLE)
    static @Nullable Long currentRow(FunctionContext context, String name, long oid) {
        Cursor cursor = SessionContext.of(context).portals().get("cursor", name).cursor();
        TableDescriptor table = context.catalog().table((int) oid, LockMode.ACCESS_SHARE);
        if (table == null) {
            throw Catalog.undefinedRelation(null, String.valueOf(oid));
        }
        if (cursor.isDetached()) {
            throw refusal(name, "is held from a previous transaction");
        }
        List<Integer> tables = cursor.result().addressedTables();
        if (Collections.frequency(tables, table.oid()) != 1) {
            throw refusal(
                    name,
                    ((tables.contains(table.oid()) || tables.isEmpty())
                                    ? "is not a simply updatable scan of"
                                    : "does not have a FOR UPDATE/SHARE reference to")
                            + " table \"" + table.name() + '"');
        }
        if (!cursor.isOnRow()) {
            throw refusal(name, "is not positioned on a row");
        }
        long address = cursor.address(tables.indexOf(table.oid()));
        if (address == Tid.NONE) {
            return null;
        }
        if (!table.isPartitioned()) {
            return newest(table, address, context);
        }
        Sites<Site> sites = new Sites<>(table, context, site -> site);
        Site site = sites.at(address);
        return site.address(newest(site.table(), sites.local(address), context));
    }

    /// Unlike `=`, it tells the rows of different segments and partitions apart.
    @ScalarFunction(
            name = "gp_same_row",
            arguments = {"tid", "tid"},
            returns = "bool")
    static boolean isSameRow(long one, long other) {
        return one == other;
    }

    private static long newest(TableDescriptor table, long address, FunctionContext context) {
        int segment = Tid.segment(address);
        RowReader reader = table.storage().shard(segment).table().reader(List.of());
        try (Snapshot present = context.transaction().latestSnapshot()) {
            long version = reader.versionSeenBy(present, Tid.withoutSegment(address));
            if (table.storage().writerLock() != null && !reader.appendIfVisible(version, present, new Batch())) {
                throw SqlException.notSupported("WHERE CURRENT OF a row that has been changed, in this kind of table,");
            }
            return Tid.onSegment(version, segment);
        }
    }

    private static SqlException refusal(String cursor, String problem) {
        return new SqlException(INVALID_CURSOR_STATE, "cursor \"" + cursor + "\" " + problem);
    }
}
