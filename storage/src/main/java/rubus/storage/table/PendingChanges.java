package rubus.storage.table;

import rubus.storage.table.TableActivity.Counter;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.transaction.Xid;

/// Counts one writer's changes, and adds them to the [TableActivity] when it is known whether they last.
public final class PendingChanges {
    private final TableActivity activity;
    private Tally tally;

    public PendingChanges(TableActivity activity) {
        this.activity = activity;
        this.tally = new Tally(Xid.INVALID);
    }

    public void inserted(Transaction transaction, int rows) {
        tallyOf(transaction).inserted += rows;
    }

    public void updated(Transaction transaction, boolean hot) {
        Tally current = tallyOf(transaction);
        current.updated++;
        current.hotUpdated += hot ? 1 : 0;
    }

    public void deleted(Transaction transaction) {
        tallyOf(transaction).deleted++;
    }

    /// Records the rows that a transaction has counted, less its own changes, which its commit will add.
    public static void setRows(Transaction transaction, TableActivity activity, long live, long dead) {
        long own = 0;
        for (TransactionListener listener : transaction.listeners()) {
            if (listener instanceof Tally tally && tally.activity() == activity) {
                own += tally.inserted - tally.deleted;
            }
        }
        activity.setRows(live - own, dead);
    }

    private Tally tallyOf(Transaction transaction) {
        long xid = transaction.xid();
        if (tally.xid != xid) {
            tally = new Tally(xid);
            transaction.addListener(tally);
        }
        return tally;
    }

    /// The changes of one transaction or subtransaction.
    private final class Tally implements TransactionListener {
        final long xid;
        long inserted;
        long updated;
        long hotUpdated;
        long deleted;

        Tally(long xid) {
            this.xid = xid;
        }

        @Override
        public void committed() {
            countAttempts();
            activity.add(Counter.LIVE, inserted - deleted);
            activity.add(Counter.DEAD, updated + deleted);
            activity.add(Counter.CHANGED_SINCE_ANALYZE, inserted + updated + deleted);
        }

        @Override
        public void aborted() {
            countAttempts();
            activity.add(Counter.DEAD, inserted + updated);
        }

        TableActivity activity() {
            return activity;
        }

        private void countAttempts() {
            activity.add(Counter.INSERTED, inserted);
            activity.add(Counter.INSERTED_SINCE_VACUUM, inserted);
            activity.add(Counter.UPDATED, updated);
            activity.add(Counter.HOT_UPDATED, hotUpdated);
            activity.add(Counter.DELETED, deleted);
        }
    }
}
