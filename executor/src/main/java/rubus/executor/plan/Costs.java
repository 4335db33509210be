package rubus.executor.plan;

/// What work costs, in units of about a microsecond with the data in memory.
final class Costs {
    static final double SCANNED_ROW = 0.02;
    /// The part of scanning a row that is spent even if a join's filter removes it.
    static final double SIFTED_ROW = 0.004;

    static final double EVALUATED_ROW = 0.005;
    static final double INDEX_DESCENT = 0.8;
    static final double INDEX_ROW = 0.25;
    static final double INDEX_ONLY_ROW = 0.04;
    static final double HASHED_ROW = 0.04;
    static final double PROBED_ROW = 0.015;
    static final double JOINED_ROW = 0.01;
    static final double RESTART = 0.2;
    static final double WRITTEN_ROW = 1;
    /// Added to a method that a setting turns off, which stays possible as a last resort.
    static final double DISABLED = 1e10;

    /// A cached plan must stay good while its table fills up, so no table is taken to be quicker to scan than this.
    static final double FEWEST_SCANNED_ROWS = 1000;

    private Costs() {}

    static double sortedRow(double keptRows) {
        return 0.01 * (1 + Math.log(keptRows + 1));
    }

    /// A larger table misses more of the processor's caches.
    static double probedRow(double tableRows) {
        return PROBED_ROW * (0.5 + Math.log10(1 + tableRows / 10_000) / 2);
    }
}
