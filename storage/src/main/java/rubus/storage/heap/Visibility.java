package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.XMAX_COMMITTED;
import static rubus.storage.heap.TupleHeader.XMAX_INVALID;
import static rubus.storage.heap.TupleHeader.XMAX_IS_MULTI;
import static rubus.storage.heap.TupleHeader.XMIN_COMMITTED;
import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;
import static rubus.storage.heap.TupleHeader.XMIN_INVALID;

import rubus.storage.page.Page;
import rubus.storage.serializable.SerializableTransaction;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.transaction.Xid;

/// The rules that say who sees a row version. Each looks at the tuple at offset `at` of a locked page, and leaves what
/// it learns from the commit log there as hint bits.
///
/// The order of the questions matters. Own transactions come first, because the commit log counts them as running. The
/// snapshot comes before the commit log, because a transaction that has committed since the snapshot was taken must
/// still count as running. A hint is set only from the commit log, whose answer is final.
final class Visibility {
    /// What a version is to all snapshots together.
    enum Fate {
        /// Its inserter aborted, or it was deleted before the horizon.
        DEAD,
        /// Deleted, but some snapshot may still see it.
        RECENTLY_DEAD,
        LIVE,
        /// Its inserter is running, and may have deleted it again.
        BEING_INSERTED,
        BEING_DELETED
    }

    private Visibility() {}

    /// Whether a snapshot sees the version. A SERIALIZABLE reader is told of each change that it reads past.
    static boolean isVisible(Page page, int at, Snapshot snapshot) {
        int infomask = TupleHeader.infomask(page, at);
        return (TupleHeader.isFrozen(infomask) || seesInsertion(page, at, infomask, snapshot))
                && !(TupleHeader.mayHaveUpdater(infomask) && seesDeletion(page, at, snapshot));
    }

    /// @param horizon an id that no snapshot counts as running, nor any id below it
    static Fate fate(Page page, int at, TransactionManager transactions, long horizon) {
        TransactionStatus insertion = insertion(page, at, transactions);
        if (insertion != TransactionStatus.COMMITTED) {
            return insertion == TransactionStatus.ABORTED ? Fate.DEAD : Fate.BEING_INSERTED;
        }
        long updater = TupleHeader.updater(page, at, transactions);
        if (updater == Xid.INVALID) {
            return Fate.LIVE;
        }
        return switch (deletion(page, at, updater, transactions)) {
            case ABORTED -> Fate.LIVE;
            case IN_PROGRESS -> Fate.BEING_DELETED;
            case COMMITTED -> updater < horizon ? Fate.DEAD : Fate.RECENTLY_DEAD;
        };
    }

    /// Whether no snapshot will ever see the version again. It is cheap, and may say no for a while after it is so.
    static boolean isSurelyDead(Page page, int at, TransactionManager transactions) {
        Fate fate = fate(page, at, transactions, Xid.INVALID);
        return fate == Fate.DEAD
                || (fate == Fate.RECENTLY_DEAD
                        && transactions.isBelowHorizon(TupleHeader.updater(page, at, transactions)));
    }

    /// Whether a version that is [Fate#LIVE] is visible to every snapshot.
    static boolean isVisibleToAll(Page page, int at, TransactionManager transactions, long horizon) {
        return TupleHeader.isFrozen(TupleHeader.infomask(page, at))
                || transactions.widen(TupleHeader.xmin(page, at)) < horizon;
    }

    /// Whether the version counts as deleted to `transaction` when it ignores its snapshot, as uniqueness demands.
    static boolean isDeletedFor(Page page, int at, Fate fate, Transaction transaction) {
        return switch (fate) {
            case LIVE -> false;
            case DEAD, RECENTLY_DEAD -> true;
            case BEING_INSERTED, BEING_DELETED -> {
                long updater = TupleHeader.updater(page, at, transaction.manager());
                yield updater != Xid.INVALID && transaction.owns(updater);
            }
        };
    }

    /// The other transaction on whose end the version's fate hangs, or [Xid#INVALID].
    static long decidingTransaction(Page page, int at, Fate fate, Transaction transaction) {
        long xid = switch (fate) {
            case LIVE, DEAD, RECENTLY_DEAD -> Xid.INVALID;
            case BEING_INSERTED -> transaction.manager().widen(TupleHeader.xmin(page, at));
            case BEING_DELETED -> TupleHeader.updater(page, at, transaction.manager());
        };
        return xid == Xid.INVALID || transaction.owns(xid) ? Xid.INVALID : xid;
    }

    private static boolean seesInsertion(Page page, int at, int infomask, Snapshot snapshot) {
        if ((infomask & XMIN_INVALID) != 0) {
            return false;
        }
        long xmin = snapshot.widen(TupleHeader.xmin(page, at));
        if ((infomask & XMIN_COMMITTED) != 0) {
            return !readsPast(snapshot, xmin);
        }
        Transaction reader = snapshot.transaction();
        if (reader.owns(xmin)) {
            return isEarlier(TupleHeader.cmin(page, at, reader), snapshot);
        }
        return !readsPast(snapshot, xmin) && insertion(page, at, reader.manager()) == TransactionStatus.COMMITTED;
    }

    private static boolean seesDeletion(Page page, int at, Snapshot snapshot) {
        Transaction reader = snapshot.transaction();
        long updater = TupleHeader.updater(page, at, reader.manager());
        if (updater == Xid.INVALID) {
            return false;
        }
        if ((TupleHeader.infomask(page, at) & XMAX_COMMITTED) == 0 && reader.owns(updater)) {
            return isEarlier(TupleHeader.cmax(page, at, reader), snapshot);
        }
        return !readsPast(snapshot, updater)
                && deletion(page, at, updater, reader.manager()) == TransactionStatus.COMMITTED;
    }

    private static boolean isEarlier(int command, Snapshot snapshot) {
        return Integer.compareUnsigned(command, snapshot.commandId()) < 0;
    }

    private static boolean readsPast(Snapshot snapshot, long writer) {
        if (!snapshot.isRunning(writer)) {
            return false;
        }
        SerializableTransaction reader = snapshot.serializable();
        if (reader != null) {
            reader.readPast(writer);
        }
        return true;
    }

    private static TransactionStatus insertion(Page page, int at, TransactionManager transactions) {
        int infomask = TupleHeader.infomask(page, at);
        if ((infomask & XMIN_FROZEN) != 0) {
            return (infomask & XMIN_COMMITTED) != 0 ? TransactionStatus.COMMITTED : TransactionStatus.ABORTED;
        }
        TransactionStatus status = transactions.status(transactions.widen(TupleHeader.xmin(page, at)));
        if (status != TransactionStatus.IN_PROGRESS) {
            TupleHeader.hint(page, at, status == TransactionStatus.COMMITTED ? XMIN_COMMITTED : XMIN_INVALID);
        }
        return status;
    }

    private static TransactionStatus deletion(Page page, int at, long updater, TransactionManager transactions) {
        int infomask = TupleHeader.infomask(page, at);
        if ((infomask & XMAX_COMMITTED) != 0) {
            return TransactionStatus.COMMITTED;
        }
        TransactionStatus status = transactions.status(updater);
        // A multixact gets no hint, since it also stands for lockers who may be running.
        if (status != TransactionStatus.IN_PROGRESS && (infomask & XMAX_IS_MULTI) == 0) {
            TupleHeader.hint(page, at, status == TransactionStatus.COMMITTED ? XMAX_COMMITTED : XMAX_INVALID);
        }
        return status;
    }
}
