package rubus.storage.appendoptimized;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.transaction.TransactionManager;

/// The segment files of one table on one segment, and the choice among them. All descriptors of the table share it.
///
/// A transaction owns a file until it ends, or rolls back to before it took the file. This object's lock guards who
/// owns what.
final class Slots {
    /// No statement begins in a file that has fewer row numbers left than this.
    private static final long SPARE_ROW_NUMBERS = RowAddress.ROW_NUMBERS / 8;

    /// Inserts take each file that a vacuum has emptied, so without a bound every compaction would add one.
    private static final int MANY_FILES = 16;

    private static final long RETRY_NANOS = 1_000_000;

    final Deletions deletions = new Deletions();

    private final AtomicReferenceArray<@Nullable Slot> byNumber = new AtomicReferenceArray<>(RowAddress.SEGMENT_FILES);

    /// The files that have been used, in order of number.
    private volatile List<Slot> used = List.of();

    private volatile boolean isLoaded;
    /// Null while a file has an owner, and until it is next asked for.
    private volatile TableView.@Nullable Contents settled;

    /// Reads the books once. Nobody can have uncommitted changes before that, since writers come here first.
    Slots loaded(TransactionManager transactions, Books books) {
        if (!isLoaded) {
            load(transactions, books);
        }
        return this;
    }

    /// Starts the slots of a table that is being created.
    synchronized void create(Transaction transaction, Books books) {
        isLoaded = true;
        add(new Slot(SegmentFile.unused(0), null, Widths.NONE)).register(transaction, books);
    }

    @Nullable
    Slot find(int number) {
        return byNumber.get(number);
    }

    Slot get(int number) {
        return requireNonNull(find(number));
    }

    List<Slot> used() {
        return used;
    }

    /// The table as all that has committed has left it; null while any transaction is changing it.
    TableView.@Nullable Contents settled() {
        TableView.Contents known = settled;
        return known != null ? known : findSettled();
    }

    private synchronized TableView.@Nullable Contents findSettled() {
        List<SegmentFile> files = new ArrayList<>();
        for (Slot slot : used) {
            if (slot.owner != null) {
                return null;
            }
            if (slot.committed().isStored()) {
                files.add(slot.committed());
            }
        }
        TableView.Contents found = new TableView.Contents(List.copyOf(files));
        settled = found;
        return found;
    }

    /// The file for a transaction's inserts: 0 if it created the table; else one that it owns; else the free one with
    /// the fewest rows; else a new one. It waits only if every file has an owner.
    Slot claim(Transaction transaction, RelationFile table) {
        try (Snapshot kept = transaction.isolation().keepsSnapshot() ? transaction.statementSnapshot() : null) {
            while (true) {
                long blocker;
                synchronized (this) {
                    Slot chosen = choose(transaction, table, kept);
                    if (chosen != null) {
                        return own(chosen, transaction);
                    }
                    blocker = anyOwner(transaction).backend().xid();
                }
                transaction.cancellation().park(RETRY_NANOS);
                transaction.waitFor(blocker);
            }
        }
    }

    /// The file for rows that are being moved: an empty one; else a new one, unless there are many already; else the
    /// free one with the fewest rows. Null if there is none to be had.
    synchronized @Nullable Slot claimTarget(Transaction transaction) {
        Slot target = used.stream()
                .filter(slot -> slot.number != 0 && slot.owner == null && hasRoom(slot))
                .min(Comparator.comparingLong(slot -> slot.current().rows()))
                .orElse(null);
        if (target == null || (target.current().rows() > 0 && used.size() < MANY_FILES)) {
            target = addUnused();
        }
        return target == null ? null : own(target, transaction);
    }

    synchronized boolean tryClaim(Slot slot, Transaction transaction) {
        if (slot.owner != null && slot.owner != transaction) {
            return false;
        }
        own(slot, transaction);
        return true;
    }

    private @Nullable Slot choose(Transaction transaction, RelationFile table, @Nullable Snapshot kept) {
        Slot best = null;
        for (Slot slot : used) {
            if (!hasRoom(slot)) {
                continue;
            }
            if (slot.owner == transaction) {
                return slot;
            }
            boolean isOpen = slot.owner == null
                    && (slot.number != 0 || !transaction.backend().isDistributed());
            if (isOpen
                    && hidesNothing(slot.current(), kept)
                    && (best == null || slot.current().rows() < best.current().rows())) {
                best = slot;
            }
        }
        if (transaction.created(table)) {
            return get(0);
        }
        return best != null ? best : addUnused();
    }

    /// To append to a file is to see all of it, so it must hold no rows that a kept snapshot does not see.
    private static boolean hidesNothing(SegmentFile file, @Nullable Snapshot kept) {
        return kept == null || file.rows() == 0 || !kept.isRunning(file.writer());
    }

    private static boolean hasRoom(Slot slot) {
        return slot.current().isInUse() && slot.nextRow() < RowAddress.ROW_NUMBERS - SPARE_ROW_NUMBERS;
    }

    private Transaction anyOwner(Transaction asking) {
        for (Slot slot : used) {
            if (slot.owner != null && slot.owner != asking) {
                return slot.owner;
            }
        }
        throw new SqlException(
                        asking.isolation().keepsSnapshot()
                                ? SqlState.SERIALIZATION_FAILURE
                                : SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "could not find a segment file to write to")
                .detail("Every one is awaiting drop, or has changed since the transaction's snapshot.");
    }

    private Slot own(Slot slot, Transaction transaction) {
        if (slot.owner == null) {
            slot.owner = transaction;
            settled = null;
            transaction.addListener(new TransactionListener() {
                @Override
                public void committed() {
                    release(slot);
                }

                @Override
                public void aborted() {
                    release(slot);
                }
            });
        }
        return slot;
    }

    private synchronized void release(Slot slot) {
        slot.settle();
        slot.owner = null;
    }

    private @Nullable Slot addUnused() {
        for (int number = 1; number < RowAddress.SEGMENT_FILES; number++) {
            if (find(number) == null) {
                return add(new Slot(SegmentFile.unused(number), null, Widths.NONE));
            }
        }
        return null;
    }

    private Slot add(Slot slot) {
        byNumber.set(slot.number, slot);
        used = IntStream.range(0, byNumber.length())
                .mapToObj(byNumber::get)
                .flatMap(Stream::ofNullable)
                .toList();
        return slot;
    }

    private synchronized void load(TransactionManager transactions, Books books) {
        if (isLoaded) {
            return;
        }
        try (Backend backend = transactions.connect(new Cancellation());
                Snapshot snapshot = backend.begin(Isolation.READ_COMMITTED).latestSnapshot()) {
            Map<Integer, SegmentFile> files = new HashMap<>();
            books.files(snapshot).forEach(file -> files.put(file.number(), file));
            for (Books.Sequence sequence : books.sequences(snapshot)) {
                int number = sequence.file();
                add(new Slot(
                        files.getOrDefault(number, SegmentFile.unused(number)),
                        sequence,
                        books.widths(snapshot, number)));
            }
        }
        isLoaded = true;
    }
}
