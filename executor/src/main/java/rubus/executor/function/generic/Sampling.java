package rubus.executor.function.generic;

import static rubus.storage.error.SqlState.INVALID_TABLESAMPLE_ARGUMENT;
import static rubus.storage.error.SqlState.INVALID_TABLESAMPLE_REPEAT;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Volatility;
import rubus.storage.error.SqlException;

/// The methods of TABLESAMPLE. Each says whether the row at an address is in the sample, by a hash of address and seed.
public final class Sampling {
    /// Column tables have so many addresses in a block that SYSTEM takes them in runs of this length.
    private static final long RUN_ROWS = 2048;

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private Sampling() {}

    @ScalarFunction(
            name = "system",
            arguments = {"tid", "float4", "float8"},
            returns = "bool")
    static boolean system(long address, @Nullable Double percent, @Nullable Double seed) {
        return bernoulli(address / RUN_ROWS, percent, seed);
    }

    @ScalarFunction(
            name = "bernoulli",
            arguments = {"tid", "float4", "float8"},
            returns = "bool")
    static boolean bernoulli(long address, @Nullable Double percent, @Nullable Double seed) {
        if (percent == null) {
            throw new SqlException(INVALID_TABLESAMPLE_ARGUMENT, "TABLESAMPLE parameter cannot be null");
        }
        if (seed == null) {
            throw new SqlException(INVALID_TABLESAMPLE_REPEAT, "TABLESAMPLE REPEATABLE parameter cannot be null");
        }
        if (!(percent >= 0 && percent <= 100)) {
            throw new SqlException(INVALID_TABLESAMPLE_ARGUMENT, "sample percentage must be between 0 and 100");
        }
        return new SplittableRandom(address + MIXER * seed.hashCode()).nextDouble(100) < percent;
    }

    /// The seed of a sample without REPEATABLE. It is declared stable so as to be drawn once for a scan, and the
    /// argument keeps the samples of one statement apart.
    @ScalarFunction(name = "gp_sample_seed", arguments = "int4", returns = "float8", volatility = Volatility.STABLE)
    static double seed(FunctionContext context, int sample) {
        return context.random().nextDouble() + sample;
    }
}
