package rubus.storage.table;

import static java.time.temporal.ChronoUnit.MICROS;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// The running counts behind a table's row in `pg_stat_all_tables`, for one segment. Any thread may use it.
///
/// A table counts its own scans, writes and vacuums. Index scans and ANALYZE are counted by whoever runs them.
public final class TableActivity {
    public enum Counter {
        SEQUENTIAL_SCANS,
        SEQUENTIAL_ROWS,
        INDEX_SCANS,
        INDEX_ROWS,
        INSERTED,
        UPDATED,
        DELETED,
        HOT_UPDATED,
        LIVE,
        DEAD,
        CHANGED_SINCE_ANALYZE,
        INSERTED_SINCE_VACUUM
    }

    public enum Maintenance {
        VACUUM,
        AUTOVACUUM,
        ANALYZE,
        AUTOANALYZE
    }

    /// How often a kind of maintenance has run, and when it last did.
    public record Runs(long count, @Nullable Instant last) {}

    /// What [#writeTo] writes: each counter, then each kind's count of runs and the last one's time in microseconds.
    public static final int ENCODED_BYTES = (Counter.values().length + 2 * Maintenance.values().length) * Long.BYTES;

    private final LongAdder[] counters =
            Arrays.stream(Counter.values()).map(_ -> new LongAdder()).toArray(LongAdder[]::new);
    private final Map<Maintenance, Runs> runs = new ConcurrentHashMap<>();

    public void add(Counter counter, long amount) {
        if (amount != 0) {
            adder(counter).add(amount);
        }
    }

    public long get(Counter counter) {
        return Math.max(0, adder(counter).sum());
    }

    public Runs runs(Maintenance kind) {
        return runs.getOrDefault(kind, new Runs(0, null));
    }

    /// Notes that a vacuum or an ANALYZE has finished.
    public void ran(Maintenance kind, Instant when) {
        runs.merge(kind, new Runs(1, when), (before, _) -> new Runs(before.count + 1, when));
        boolean isVacuum = kind == Maintenance.VACUUM || kind == Maintenance.AUTOVACUUM;
        adder(isVacuum ? Counter.INSERTED_SINCE_VACUUM : Counter.CHANGED_SINCE_ANALYZE)
                .reset();
    }

    /// Replaces the running estimates by what a vacuum, an ANALYZE or a TRUNCATE has found.
    public void setRows(long live, long dead) {
        add(Counter.LIVE, live - adder(Counter.LIVE).sum());
        add(Counter.DEAD, dead - adder(Counter.DEAD).sum());
    }

    public void reset() {
        Arrays.stream(counters).forEach(LongAdder::reset);
        runs.clear();
    }

    public void writeTo(ByteBuffer target) {
        for (Counter counter : Counter.values()) {
            target.putLong(get(counter));
        }
        for (Maintenance kind : Maintenance.values()) {
            Runs done = runs(kind);
            target.putLong(done.count).putLong(done.last == null ? 0 : MICROS.between(Instant.EPOCH, done.last));
        }
    }

    public static TableActivity readFrom(ByteBuffer source) {
        TableActivity activity = new TableActivity();
        for (Counter counter : Counter.values()) {
            activity.add(counter, source.getLong());
        }
        for (Maintenance kind : Maintenance.values()) {
            Runs done = new Runs(source.getLong(), Instant.EPOCH.plus(source.getLong(), MICROS));
            if (done.count > 0) {
                activity.runs.put(kind, done);
            }
        }
        return activity;
    }

    @SuppressWarnings("EnumOrdinal")
    private LongAdder adder(Counter counter) {
        return counters[counter.ordinal()];
    }
}
