package rubus.storage.table;

/// How far a vacuum has come. The vacuum writes it, and `pg_stat_progress_vacuum` reads it from any thread.
public final class VacuumProgress {
    public enum Phase {
        INITIALIZING("initializing"),
        SCANNING_HEAP("scanning heap"),
        VACUUMING_INDEXES("vacuuming indexes"),
        VACUUMING_HEAP("vacuuming heap"),
        TRUNCATING_HEAP("truncating heap"),
        FINAL_CLEANUP("performing final cleanup");

        private final String label;

        Phase(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /// The view's columns at one moment.
    public record State(
            Phase phase,
            long totalPages,
            long scannedPages,
            long vacuumedPages,
            long indexScans,
            long maxDeadRows,
            long deadRows) {}

    private volatile State state = new State(Phase.INITIALIZING, 0, 0, 0, 0, 0, 0);

    public State state() {
        return state;
    }

    public void report(State now) {
        state = now;
    }
}
