package rubus.pax.store;

import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;

/// What all handles on one segment's share of a table have in common, however often it is opened: the work of
/// transactions that have not ended, which the manifest does not show to others. Any thread may use it.
public final class SharedState {
    private final FileNumbers numbers = new FileNumbers();
    private final Map<Integer, NewFile> newFiles = new ConcurrentHashMap<>();

    /// By file, the latest of the writer lock's holder.
    private final Map<Integer, Deletion> deletions = new ConcurrentHashMap<>();

    private final SettledEntries entries = new SettledEntries();
    private final AtomicLong version = new AtomicLong();

    SettledEntries entries() {
        return entries;
    }

    public FileNumbers numbers() {
        return numbers;
    }

    public @Nullable NewFile newFile(int number) {
        return newFiles.get(number);
    }

    public Map<Integer, NewFile> newFiles() {
        return Collections.unmodifiableMap(newFiles);
    }

    public @Nullable Deletion deletion(int number) {
        return deletions.get(number);
    }

    /// Issues a number for a file, and lists the file until its subtransaction ends. Whoever has seen the counter
    /// pass the number finds the file here or in the manifest, unless it was rolled back.
    public int begin(Transaction transaction, Store store, NewFile file) {
        int number;
        synchronized (numbers) {
            number = numbers.issue(transaction, store);
            newFiles.put(number, file);
        }
        atEnd(transaction, () -> newFiles.remove(number));
        return number;
    }

    Deletion beginDeletion(Transaction transaction, FileEntry file, BitSet alreadyDeleted) {
        int number = file.number();
        Deletion deletion = new Deletion(transaction.xid(), file, alreadyDeleted);
        Deletion outer = deletions.put(number, deletion);
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                deletions.remove(number);
            }

            @Override
            public void aborted() {
                deletions.compute(number, (_, _) -> outer);
            }
        });
        return deletion;
    }

    /// A number that changes when a transaction that added or removed files ends.
    long version() {
        return version.get();
    }

    /// Changes the [#version] when the subtransaction ends, before `work` is done.
    void atEnd(Transaction transaction, Runnable work) {
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                version.incrementAndGet();
                work.run();
            }

            @Override
            public void aborted() {
                committed();
            }
        });
    }
}
