package rubus.executor.function.aggregate;

import java.util.List;

/// The four measures of how far values are from their mean.
enum Spread {
    POPULATION_VARIANCE(0, false, "var_pop"),
    SAMPLE_VARIANCE(1, false, "var_samp", "variance"),
    POPULATION_DEVIATION(0, true, "stddev_pop"),
    SAMPLE_DEVIATION(1, true, "stddev_samp", "stddev");

    /// How much is taken off the count before dividing by it.
    final int correction;

    final boolean isRoot;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    final List<String> names;

    Spread(int correction, boolean isRoot, String... names) {
        this.correction = correction;
        this.isRoot = isRoot;
        this.names = List.of(names);
    }
}
