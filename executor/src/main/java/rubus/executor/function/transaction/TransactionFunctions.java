package rubus.executor.function.transaction;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.system.SnapshotValue;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;

/// Transaction ids and snapshots. Each function also has its older `txid` name, on `int8` and `txid_snapshot`.
public final class TransactionFunctions {
    private TransactionFunctions() {}

    @ScalarFunction(name = "pg_current_xact_id", returns = "xid8", volatility = STABLE)
    @ScalarFunction(name = "txid_current", returns = "int8", volatility = STABLE)
    static long currentId(FunctionContext context) {
        return context.transaction().topXid();
    }

    @ScalarFunction(name = "pg_current_xact_id_if_assigned", returns = "xid8", volatility = STABLE)
    @ScalarFunction(name = "txid_current_if_assigned", returns = "int8", volatility = STABLE)
    static @Nullable Long currentIdIfAssigned(FunctionContext context) {
        long xid = context.transaction().backend().xid();
        return xid == Xid.INVALID ? null : xid;
    }

    /// NULL for a transaction so old that its outcome is no longer kept.
    @ScalarFunction(name = "pg_xact_status", arguments = "xid8", returns = "text", volatility = VOLATILE)
    @ScalarFunction(name = "txid_status", arguments = "int8", returns = "text", volatility = VOLATILE)
    static @Nullable String status(FunctionContext context, long xid) {
        TransactionManager manager = context.engine().transactions();
        if (Long.compareUnsigned(xid, manager.nextXid()) >= 0) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "transaction ID " + Long.toUnsignedString(xid) + " is in the future");
        }
        if (xid < manager.oldestXid()) {
            return null;
        }
        return switch (manager.status(xid)) {
            case IN_PROGRESS -> "in progress";
            case COMMITTED -> "committed";
            case ABORTED -> "aborted";
        };
    }

    @ScalarFunction(name = "age", arguments = "xid", returns = "int4", volatility = STABLE)
    static int age(FunctionContext context, int xid) {
        if (Integer.toUnsignedLong(xid) < Xid.FIRST_NORMAL) {
            return Integer.MAX_VALUE;
        }
        long own = context.transaction().backend().xid();
        return (int) (own == Xid.INVALID ? context.engine().transactions().nextXid() : own) - xid;
    }

    @ScalarFunction(name = "pg_current_snapshot", returns = "pg_snapshot", volatility = STABLE)
    @ScalarFunction(name = "txid_current_snapshot", returns = "txid_snapshot", volatility = STABLE)
    static SnapshotValue currentSnapshot(FunctionContext context) {
        Snapshot active = context.transaction().activeSnapshot();
        if (active != null) {
            return valueOf(active);
        }
        try (Snapshot snapshot = context.transaction().statementSnapshot()) {
            return valueOf(snapshot);
        }
    }

    private static SnapshotValue valueOf(Snapshot snapshot) {
        long own = snapshot.transaction().backend().xid();
        List<Long> running = Arrays.stream(snapshot.runningXids())
                .filter(xid -> xid != own)
                .sorted()
                .boxed()
                .toList();
        return new SnapshotValue(snapshot.xmin(), snapshot.xmax(), running);
    }

    @ScalarFunction(name = "pg_snapshot_xmin", arguments = "pg_snapshot", returns = "xid8")
    @ScalarFunction(name = "txid_snapshot_xmin", arguments = "txid_snapshot", returns = "int8")
    static long xmin(SnapshotValue snapshot) {
        return snapshot.xmin();
    }

    @ScalarFunction(name = "pg_snapshot_xmax", arguments = "pg_snapshot", returns = "xid8")
    @ScalarFunction(name = "txid_snapshot_xmax", arguments = "txid_snapshot", returns = "int8")
    static long xmax(SnapshotValue snapshot) {
        return snapshot.xmax();
    }

    @TableFunction(name = "pg_snapshot_xip", arguments = "pg_snapshot", columns = "xid8")
    @TableFunction(name = "txid_snapshot_xip", arguments = "txid_snapshot", columns = "int8")
    static List<Long> running(SnapshotValue snapshot) {
        return snapshot.running();
    }

    @ScalarFunction(
            name = "pg_visible_in_snapshot",
            arguments = {"xid8", "pg_snapshot"},
            returns = "bool")
    @ScalarFunction(
            name = "txid_visible_in_snapshot",
            arguments = {"int8", "txid_snapshot"},
            returns = "bool")
    static boolean isVisible(long xid, SnapshotValue snapshot) {
        return snapshot.shows(xid);
    }

    @ScalarFunction(name = "pg_export_snapshot", returns = "text", volatility = VOLATILE)
    static String exportSnapshot(FunctionContext context) {
        return context.transaction().exportSnapshot();
    }

    @ScalarFunction(name = "pg_blocking_pids", arguments = "int4", returns = "int4[]", volatility = VOLATILE)
    static List<Integer> blockingPids(FunctionContext context, int pid) {
        return context.engine().locks().blockingPids(pid);
    }
}
