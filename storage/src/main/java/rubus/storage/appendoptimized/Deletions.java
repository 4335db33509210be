package rubus.storage.appendoptimized;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.transaction.Xid;

/// What the holder of the writer lock has deleted and not yet committed, by [range][RowAddress#range]. A uniqueness
/// check has to know of it before it is in the visimap. Guarded by this object.
final class Deletions {
    /// Rows that others deleted after the holder's kept snapshot. They are in the holder's version of the range, so
    /// that snapshot has to be told to overlook them.
    ///
    /// @param writer the last of those others
    record Unseen(long writer, BitSet rows) {}

    /// The deletions of one subtransaction.
    private final class Layer implements TransactionListener {
        final long xid;
        final Map<Integer, BitSet> deleted = new HashMap<>();
        final List<Integer> unseenRanges = new ArrayList<>();

        Layer(long xid) {
            this.xid = xid;
        }

        @Override
        public void committed() {
            synchronized (Deletions.this) {
                layers.clear();
                unseen.clear();
            }
        }

        @Override
        public void aborted() {
            synchronized (Deletions.this) {
                layers.removeLast();
                unseenRanges.forEach(unseen::remove);
            }
        }
    }

    private final List<Layer> layers = new ArrayList<>();
    private final Map<Integer, Unseen> unseen = new HashMap<>();

    /// The subtransaction that is deleting a row, or [Xid#INVALID].
    synchronized long deleterOf(long tid) {
        int place = RowAddress.placeInRange(RowAddress.row(tid));
        for (int i = layers.size() - 1; i >= 0; i--) {
            BitSet deleted = layers.get(i).deleted.get(RowAddress.range(tid));
            if (deleted != null && deleted.get(place)) {
                return layers.get(i).xid;
            }
        }
        return Xid.INVALID;
    }

    /// Returns what the current subtransaction has deleted in the row's range, for the holder alone to read.
    synchronized BitSet add(Transaction transaction, long tid) {
        BitSet deleted = layerOf(transaction).deleted.computeIfAbsent(RowAddress.range(tid), _ -> new BitSet());
        deleted.set(RowAddress.placeInRange(RowAddress.row(tid)));
        return deleted;
    }

    synchronized void addUnseen(Transaction transaction, int range, Unseen rows) {
        layerOf(transaction).unseenRanges.add(range);
        unseen.put(range, rows);
    }

    synchronized @Nullable Unseen unseen(int range) {
        return unseen.get(range);
    }

    private Layer layerOf(Transaction transaction) {
        long xid = transaction.xid();
        if (layers.isEmpty() || layers.getLast().xid != xid) {
            layers.add(new Layer(xid));
            transaction.addListener(layers.getLast());
        }
        return layers.getLast();
    }
}
