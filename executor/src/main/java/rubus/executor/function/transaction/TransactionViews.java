package rubus.executor.function.transaction;

import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.lock.LockStatus;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;

/// The views of locks and of transactions' fates. Segments share both, so each reports the same.
public final class TransactionViews {
    private static final String LOCK_COLUMNS = """
            locktype text, database oid, relation oid, page int4, tuple int2, virtualxid text, transactionid xid,
            classid oid, objid oid, objsubid int2, virtualtransaction text, pid int4, mode text, granted bool,
            fastpath bool, waitstart timestamptz""";

    private static final SystemRelation LOCKS = SystemRelation.view(
            12073,
            "pg_locks",
            LOCK_COLUMNS,
            (context, _) -> context.engine().locks().list().stream().map(TransactionViews::lockRow));

    private record DistributedTransaction(int distributedXid, String state, int session, int xmin) {}

    private static final SystemRelation DISTRIBUTED_TRANSACTIONS = SystemRelation.view(
            7100,
            "gp_distributed_xacts",
            "distributed_xid xid, state text, gp_session_id int4, xmin_distributed_snapshot xid",
            (context, _) -> context.engine().transactions().backends().stream()
                    .map(backend -> new DistributedTransaction(
                            (int) backend.distributedXid(), "None", backend.pid(), (int) backend.distributedXmin())));

    private record DistributedCommit(int segment, int dbid, int distributedXid, String status, int xid) {}

    private static final SystemRelation DISTRIBUTED_LOG = SystemRelation.view(
            7101,
            "gp_distributed_log",
            "segment_id int2, dbid int2, distributed_xid xid, status text, local_transaction xid",
            (context, segment) -> {
                TransactionManager manager = context.engine().transactions();
                return knownXids(manager)
                        .filter(xid -> manager.distributedXidOf(xid) != Xid.INVALID)
                        .mapToObj(xid -> new DistributedCommit(
                                segment, dbid(segment), (int) manager.distributedXidOf(xid), "Committed", (int) xid));
            });

    private record Fate(int segment, int dbid, int xid, String status) {}

    private static final SystemRelation TRANSACTION_LOG = SystemRelation.view(
            7102,
            "gp_transaction_log",
            "segment_id int2, dbid int2, transaction xid, status text",
            (context, segment) -> {
                TransactionManager manager = context.engine().transactions();
                return knownXids(manager)
                        .mapToObj(xid -> new Fate(segment, dbid(segment), (int) xid, label(manager.status(xid))));
            });

    public static final List<SystemRelation> ALL =
            List.of(LOCKS, DISTRIBUTED_TRANSACTIONS, DISTRIBUTED_LOG, TRANSACTION_LOG);

    private TransactionViews() {}

    private static @Nullable Object[] lockRow(LockStatus lock) {
        SystemRow row = new SystemRow(LOCKS)
                .set("locktype", lock.tag().type())
                .set("virtualtransaction", lock.owner().toString())
                .set("pid", lock.owner().pid())
                .set("mode", lock.mode().label())
                .set("granted", lock.granted())
                .set("fastpath", lock.fastPath())
                .set("waitstart", lock.waitStart() == null ? null : Timestamps.of(lock.waitStart()));
        SystemRow located = switch (lock.tag()) {
            case LockTag.Relation(int database, int relation) ->
                row.set("database", database).set("relation", relation);
            case LockTag.Tuple tuple ->
                row.set("database", tuple.database())
                        .set("relation", tuple.relation())
                        .set("page", Tid.block(tuple.tid()))
                        .set("tuple", Tid.item(tuple.tid()));
            case LockTag.IndexKey key -> row.set("database", key.database());
            case LockTag.TransactionId(long xid) -> row.set("transactionid", (int) xid);
            case LockTag.VirtualTransaction virtual -> row.set("virtualxid", virtual.toString());
            case LockTag.CatalogObject(int database, int catalog, int object) ->
                onObject(row, database, catalog, object, 0);
            case LockTag.Advisory(int database, int high, int low, int keyCount) ->
                onObject(row, database, high, low, keyCount);
        };
        return located.values();
    }

    private static SystemRow onObject(SystemRow row, int database, int catalog, int object, int part) {
        return row.set("database", database)
                .set("classid", catalog)
                .set("objid", object)
                .set("objsubid", part);
    }

    private static LongStream knownXids(TransactionManager manager) {
        return LongStream.range(manager.oldestXid(), manager.nextXid())
                .filter(xid -> Integer.toUnsignedLong((int) xid) >= Xid.FIRST_NORMAL);
    }

    /// The coordinator, which is segment −1, has `dbid` 1.
    private static int dbid(int segment) {
        return segment + 2;
    }

    private static String label(TransactionStatus status) {
        return switch (status) {
            case IN_PROGRESS -> "InProgress";
            case COMMITTED -> "Committed";
            case ABORTED -> "Aborted";
        };
    }
}
