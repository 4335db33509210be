package rubus.storage.transaction;

import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// How far a session has got with a long piece of work on one table. Its own thread changes it, and any may read it.
public final class Progress implements AutoCloseable {
    public enum Work {
        ANALYZE,
        CLUSTER,
        COPY,
        INDEX_BUILD
    }

    private final Backend backend;
    private final Work work;
    private final int table;
    private final int index;

    /// What this is a part of, as an index build is of CLUSTER.
    private final @Nullable Progress whole;

    private final LongAdder rows = new LongAdder();
    private volatile String phase;

    /// Makes the work known until it is closed.
    ///
    /// @param index 0 if none is involved
    public Progress(Transaction transaction, Work work, int table, int index, String phase) {
        this.backend = transaction.backend();
        this.work = work;
        this.table = table;
        this.index = index;
        this.phase = phase;
        this.whole = backend.progress();
        backend.setProgress(this);
    }

    /// The innermost work of this kind that a session is at.
    public static @Nullable Progress of(Backend backend, Work work) {
        Progress progress = backend.progress();
        while (progress != null && progress.work != work) {
            progress = progress.whole;
        }
        return progress;
    }

    /// Counts rows for the work of this kind, if the transaction is at any.
    public static void addRows(Transaction transaction, Work work, long count) {
        Progress progress = of(transaction.backend(), work);
        if (progress != null) {
            progress.addRows(count);
        }
    }

    public int table() {
        return table;
    }

    public int index() {
        return index;
    }

    public String phase() {
        return phase;
    }

    public void enter(String nextPhase) {
        phase = nextPhase;
    }

    public long rows() {
        return rows.sum();
    }

    public void addRows(long count) {
        rows.add(count);
    }

    @Override
    public void close() {
        backend.setProgress(whole);
    }
}
