package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.function.Volatility.VOLATILE;

import java.time.Instant;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.datetime.Timestamps;

/// The clocks that SQL can read.
public final class CurrentTime {
    private CurrentTime() {}

    @ScalarFunction(name = "now", returns = "timestamptz", volatility = STABLE)
    @ScalarFunction(name = "transaction_timestamp", returns = "timestamptz", volatility = STABLE)
    static long now(FunctionContext context) {
        return Timestamps.of(context.transactionStart());
    }

    @ScalarFunction(name = "statement_timestamp", returns = "timestamptz", volatility = STABLE)
    static long statementStart(FunctionContext context) {
        return Timestamps.of(context.statementStart());
    }

    @ScalarFunction(name = "clock_timestamp", returns = "timestamptz", volatility = VOLATILE)
    static long clock() {
        return Timestamps.of(Instant.now());
    }
}
