package rubus.storage.btree;

import rubus.storage.btree.BTreeWriter.KeyUse;
import rubus.storage.sort.MemoryRun;
import rubus.storage.sort.Reservation;
import rubus.storage.sort.SortedEntries;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Holds back the entries of a command that adds many, and adds them in order, so that each leaf is found, locked and
/// logged once.
///
/// No snapshot sees a row before its command has ended, and the entries are in the tree by then. So this will do for
/// any entry that no writer checks a key against, and no serializable reader has to meet.
public final class PostponedEntries implements TransactionListener {
    private static final long GUARANTEED_BYTES = 16 * 1024;

    private final BTreeWriter writer;
    private final String name;
    private final Transaction transaction;
    private final Reservation memory;
    private final BytesBuilder entry = new BytesBuilder();
    private MemoryRun run = new MemoryRun();
    private KeyUse use = KeyUse.SHARED;
    private boolean isOpen = true;

    /// Begins to gather entries, until the current command ends.
    public PostponedEntries(BTree tree, BTreeWriter writer, Transaction transaction) {
        this.writer = writer;
        this.name = tree.name();
        this.transaction = transaction;
        this.memory = new Reservation(transaction.manager().postponedMemory(), GUARANTEED_BYTES);
        transaction.addListener(this);
        transaction.atEndOfCommand(this::finish);
    }

    public boolean isOpenIn(Transaction asking) {
        return isOpen && asking == transaction;
    }

    /// The key is not checked, so `keyUse` must not be [KeyUse#UNIQUE].
    public void add(Bytes key, long tid, KeyUse keyUse) {
        Entries.write(name, key, tid, entry);
        run.add(entry.view(), Bytes.EMPTY);
        use = keyUse;
        if (!memory.covers(run.retainedBytes())) {
            flush();
        }
    }

    /// The rows are dead, and a vacuum may already have given their addresses to others.
    @Override
    public void aborted() {
        isOpen = false;
        forget();
    }

    private void finish() {
        isOpen = false;
        flush();
    }

    private void flush() {
        SortedEntries sorted = run.sort(transaction.cancellation());
        forget();
        try (writer) {
            while (sorted.next()) {
                transaction.cancellation().check();
                writer.insert(transaction, Entries.key(sorted.key()), Entries.tid(sorted.key()), use);
            }
        }
    }

    private void forget() {
        run = new MemoryRun();
        memory.release();
    }
}
