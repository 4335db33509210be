package rubus.executor.function.number;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import rubus.catalog.function.ScalarFunction;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Decimal;

/// Arithmetic on positions in the write-ahead log, which counts bytes as `numeric`.
public final class LsnOperators {
    private LsnOperators() {}

    @ScalarFunction(
            name = "pg_lsn_mi",
            operator = "-",
            arguments = {"pg_lsn", "pg_lsn"},
            returns = "numeric")
    @ScalarFunction(
            name = "pg_wal_lsn_diff",
            arguments = {"pg_lsn", "pg_lsn"},
            returns = "numeric")
    static Decimal distance(long left, long right) {
        return Decimal.of(unsigned(left).subtract(unsigned(right)));
    }

    @ScalarFunction(
            name = "pg_lsn_pli",
            operator = "+",
            arguments = {"pg_lsn", "numeric"},
            returns = "pg_lsn")
    static long add(long position, Decimal bytes) {
        if (!bytes.isFinite()) {
            String what = bytes.kind() == Decimal.Kind.NAN ? "NaN" : "infinity";
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot convert " + what + " to pg_lsn");
        }
        BigInteger sum = unsigned(position)
                .add(bytes.toBigDecimal())
                .setScale(0, RoundingMode.HALF_UP)
                .toBigInteger();
        if (sum.signum() < 0 || sum.bitLength() > Long.SIZE) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "pg_lsn out of range");
        }
        return sum.longValue();
    }

    @ScalarFunction(
            name = "numeric_pl_pg_lsn",
            operator = "+",
            arguments = {"numeric", "pg_lsn"},
            returns = "pg_lsn")
    static long addTo(Decimal bytes, long position) {
        return add(position, bytes);
    }

    @ScalarFunction(
            name = "pg_lsn_mii",
            operator = "-",
            arguments = {"pg_lsn", "numeric"},
            returns = "pg_lsn")
    static long subtract(long position, Decimal bytes) {
        return add(position, NumericOperators.negate(bytes));
    }

    private static BigDecimal unsigned(long position) {
        return new BigDecimal(Long.toUnsignedString(position));
    }
}
