package rubus.storage.sequence;

import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.buffer.PagedFile;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.page.Page;
import rubus.storage.transaction.Transaction;

/// The state of one sequence, shared by all sessions and guarded by this object. It is kept in a file of one page.
///
/// | offset | size | field                                 |
/// |--------|------|---------------------------------------|
/// | 24     | 8    | the value to go on from after a crash |
/// | 32     | 1    | 1 if that value counts as used        |
public final class SequenceCounter {
    private static final int VALUE = Page.HEADER_BYTES;
    private static final int USED = VALUE + Long.BYTES;

    /// A counter reserves an eighth of what it has handed out since the server started, within these bounds. So a bulk
    /// load waits for the disk rarely, and a crash leaves only a small gap in a sequence that is seldom used.
    private static final int LEAST_RESERVE = 32;

    private static final int GREATEST_RESERVE = 16384;
    private static final int RESERVE_DIVISOR = 8;

    /// Where a counter stands.
    ///
    /// @param isUsed whether `value` has been handed out, or else is the next to be
    /// @param reserved how many more values the page already accounts for
    public record State(long value, long reserved, boolean isUsed) {}

    /// Consecutive values for one session.
    public record Grant(long first, long last) {}

    private final StorageEngine engine;
    private final RelationFile file;
    private final boolean isDurable;
    private boolean loaded;
    private long value;
    private boolean used;
    private long reserved;
    private long handedOut;

    /// Does no I/O. There must be only one counter for a file.
    ///
    /// @param isDurable whether a value must not be handed out again after a crash
    public SequenceCounter(StorageEngine engine, RelationFile file, boolean isDurable) {
        this.isDurable = isDurable;
        this.engine = engine;
        this.file = file;
    }

    /// Makes the file, which goes again if the transaction aborts.
    public synchronized void create(Transaction transaction, long firstValue, boolean isUsed) {
        transaction.createFile(file);
        pages().extendTo(1);
        reset(firstValue, isUsed);
    }

    /// Has the file removed if the transaction commits.
    public void drop(Transaction transaction) {
        transaction.dropFile(file);
    }

    public synchronized State state() {
        load();
        return new State(value, reserved, used);
    }

    /// Hands out up to `count` values; null if the counter has come to its end.
    public synchronized @Nullable Grant take(SequenceSteps steps, long count) {
        load();
        boolean wraps = used && steps.stepsFrom(value, 1) == 0;
        if (wraps && !steps.cycles()) {
            return null;
        }
        long first = wraps ? steps.origin() : used ? value + steps.increment() : value;
        long further = steps.stepsFrom(first, count - 1);
        long last = first + further * steps.increment();
        if (further < reserved) {
            reserved -= further + 1;
        } else {
            long wanted = Math.clamp(handedOut / RESERVE_DIVISOR, LEAST_RESERVE, GREATEST_RESERVE);
            long ahead = steps.stepsFrom(last, wanted);
            store(last + ahead * steps.increment(), true);
            if (!wraps && isDurable) {
                engine.flushLog();
            }
            reserved = ahead;
        }
        value = last;
        used = true;
        handedOut++;
        return new Grant(first, last);
    }

    /// Moves the counter, durably.
    public synchronized void set(long newValue, boolean isUsed) {
        reset(newValue, isUsed);
        engine.flushLog();
    }

    /// Gives back the values that were reserved and not handed out.
    public synchronized void releaseReserve() {
        if (reserved > 0) {
            reset(value, used);
        }
    }

    private void reset(long newValue, boolean isUsed) {
        store(newValue, isUsed);
        value = newValue;
        used = isUsed;
        reserved = 0;
        loaded = true;
    }

    /// The page changes only under this object's lock, so reading it needs no other.
    private void load() {
        if (!loaded) {
            try (Buffer buffer = pages().pin(0)) {
                value = buffer.page().getLong(VALUE);
                used = buffer.page().getUnsignedByte(USED) != 0;
            }
            loaded = true;
        }
    }

    private void store(long storedValue, boolean isUsed) {
        try (Buffer buffer = pages().pin(0)) {
            buffer.lockExclusive();
            try (PageEdit edit = engine.buffers().newEdit()) {
                edit.on(buffer)
                        .initialize(0)
                        .putShort(Page.LOWER, USED + 1)
                        .putLong(VALUE, storedValue)
                        .putByte(USED, isUsed ? 1 : 0);
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    private PagedFile pages() {
        return engine.buffers().file(file, Fork.MAIN);
    }
}
