package rubus.storage.appendoptimized;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.transaction.Xid;

/// What is known in memory about one segment file, and who may write to it. [Slots] hands out ownership.
///
/// Only the owner changes a slot, but for its block maps. Any thread may read it.
final class Slot {
    /// Row numbers are reserved so many at a time.
    private static final int RESERVATION = 100;

    /// The work of one subtransaction of the owner, and how things stood before it.
    private final class Stint implements TransactionListener {
        final long xid;
        final long firstRow = nextRow();
        final SegmentFile fileBefore = current;
        final Widths widthsBefore = widths;
        volatile long endRow = firstRow;

        Stint(long xid) {
            this.xid = xid;
        }

        @Override
        public void aborted() {
            if (change != null) {
                change.abandon();
            }
            current = fileBefore;
            widths = widthsBefore;
            hasAbortedRows |= endRow > firstRow;
            synchronized (stints) {
                stints.removeLast();
            }
        }
    }

    final int number;

    /// Guarded by the [Slots].
    @Nullable
    Transaction owner;

    /// The owner's statement, while it is under way.
    volatile @Nullable Change change;

    /// Whether an index may still list rows that never committed. After a start there is no telling.
    volatile boolean hasAbortedRows;

    private volatile SegmentFile committed;
    private volatile SegmentFile current;
    private volatile Books.@Nullable Sequence sequence;
    private volatile Widths widths;

    /// How many of the owner's statements have added rows.
    private long statements;

    /// In order of row numbers. Guarded by itself.
    private final List<Stint> stints = new ArrayList<>();

    private final Map<Integer, BlockMap> maps = new ConcurrentHashMap<>();

    Slot(SegmentFile file, Books.@Nullable Sequence sequence, Widths widths) {
        number = file.number();
        committed = file;
        current = file;
        this.sequence = sequence;
        this.widths = widths;
        hasAbortedRows = nextRow() > 1;
    }

    SegmentFile committed() {
        return committed;
    }

    /// With the finished statements of the owner.
    SegmentFile current() {
        return current;
    }

    Widths widths() {
        return widths;
    }

    BlockMap map(int group) {
        return maps.computeIfAbsent(group, _ -> new BlockMap());
    }

    /// The first number that has not been reserved.
    long nextRow() {
        Books.Sequence known = sequence;
        return known == null ? 1 : known.last() + 1;
    }

    /// Every row with a lower number has committed or never will.
    long firstUnsettledRow() {
        synchronized (stints) {
            return stints.isEmpty() ? nextRow() : stints.getFirst().firstRow;
        }
    }

    /// The subtransaction of the owner that has added a row, or [Xid#INVALID].
    long inserterOf(long row) {
        synchronized (stints) {
            for (int i = stints.size() - 1; i >= 0 && row < stints.get(i).endRow; i--) {
                if (row >= stints.get(i).firstRow) {
                    return stints.get(i).xid;
                }
            }
            return Xid.INVALID;
        }
    }

    /// Gives a file that has never been used its rows, which stay even if the owner aborts. Those of file 0 come and go
    /// with the table, since nobody else can see a table that is being created.
    void register(Transaction transaction, Books books) {
        if (sequence != null) {
            return;
        }
        if (number == 0) {
            sequence = books.addSequence(transaction, number);
            return;
        }
        transaction.runApart(apart -> {
            SegmentFile file = books.save(apart, current, false);
            Books.Sequence added = books.addSequence(apart, number);
            apart.addListener(new TransactionListener() {
                @Override
                public void committed() {
                    committed = file;
                    current = file;
                    sequence = added;
                }
            });
        });
    }

    /// Must come before each change, so that a rollback can undo it.
    void prepare(Transaction transaction) {
        long xid = transaction.xid();
        synchronized (stints) {
            if (stints.isEmpty() || stints.getLast().xid != xid) {
                stints.add(new Stint(xid));
                transaction.addListener(stints.getLast());
            }
        }
    }

    /// Notes that the rows from here on have so many columns.
    void setWidth(Transaction transaction, Books books, int columns) {
        if (widths.columns() != columns) {
            books.addWidth(transaction, number, nextRow(), columns);
            widths = widths.then(nextRow(), columns);
        }
    }

    /// Takes the numbers below `endRow` for a statement that began at `firstRow`, and reserves more once it has used up
    /// what it had.
    void take(Transaction transaction, Books books, long firstRow, long endRow) {
        if (endRow >= nextRow()) {
            long last = firstRow - 1 + ((endRow - firstRow) / RESERVATION + 1) * RESERVATION;
            if (last >= RowAddress.ROW_NUMBERS) {
                throw new SqlException(
                        PROGRAM_LIMIT_EXCEEDED, "segment file " + number + " has run out of row numbers");
            }
            sequence = books.advance(transaction, requireNonNull(sequence), last);
        }
        synchronized (stints) {
            stints.getLast().endRow = endRow;
        }
    }

    /// Counts a statement that has added rows, and returns how many the owner has made.
    long countStatement() {
        return ++statements;
    }

    void save(Transaction transaction, Books books, SegmentFile file, boolean frozen) {
        prepare(transaction);
        current = books.save(transaction, file, frozen);
    }

    /// The owner has ended, and whatever it rolled back has been undone.
    void settle() {
        committed = current;
        statements = 0;
        synchronized (stints) {
            stints.clear();
        }
    }
}
