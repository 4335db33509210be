package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.VOLATILE;

import java.util.UUID;
import rubus.catalog.function.ScalarFunction;
import rubus.storage.vector.BytesBuilder;

/// Makes values of `uuid`.
public final class Uuids {
    private Uuids() {}

    /// Version 4, from a strong generator that `setseed` does not reach.
    @ScalarFunction(name = "gen_random_uuid", returns = "uuid", volatility = VOLATILE)
    static void random(BytesBuilder out) {
        UUID value = UUID.randomUUID();
        out.appendLong(value.getMostSignificantBits());
        out.appendLong(value.getLeastSignificantBits());
    }
}
