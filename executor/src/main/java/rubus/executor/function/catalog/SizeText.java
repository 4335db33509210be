package rubus.executor.function.catalog;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.Vector;

/// Sizes as people write them.
public final class SizeText {
    private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
    private static final BigDecimal STEP = BigDecimal.valueOf(1024);

    /// The least number of bytes that is shown in kB.
    private static final BigDecimal BYTES_LIMIT = BigDecimal.valueOf(10 * 1024);

    /// The least number of a larger unit, after rounding, that is shown in the next.
    private static final BigDecimal UNIT_LIMIT = BigDecimal.valueOf(10 * 1024);

    private static final Pattern SIZE =
            Pattern.compile("\\s*+([+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)\\s*+(.*)", Pattern.DOTALL);

    private SizeText() {}

    @ScalarFunction(name = "pg_size_pretty", arguments = "int8", returns = "text")
    static String pretty(long bytes) {
        return pretty(Decimal.of(bytes, 0));
    }

    @ScalarFunction(name = "pg_size_pretty", arguments = "numeric", returns = "text")
    static String pretty(Decimal size) {
        if (!size.isFinite()) {
            return size + " " + UNITS.getLast();
        }
        BigDecimal bytes = size.toBigDecimal();
        if (bytes.abs().compareTo(BYTES_LIMIT) < 0) {
            return bytes.toPlainString() + " " + UNITS.getFirst();
        }
        for (int unit = 1; ; unit++) {
            BigDecimal count = bytes.divide(STEP.pow(unit), 0, RoundingMode.HALF_UP);
            if (count.abs().compareTo(UNIT_LIMIT) < 0 || unit == UNITS.size() - 1) {
                return count.toPlainString() + " " + UNITS.get(unit);
            }
        }
    }

    @ScalarFunction(name = "pg_size_bytes", arguments = "text", returns = "int8")
    static long bytes(FunctionContext context, String text) {
        Matcher parts = SIZE.matcher(text);
        if (!parts.matches()) {
            throw invalid(text);
        }
        String written = parts.group(2).strip();
        int unit = IntStream.range(0, UNITS.size())
                .filter(each -> written.isEmpty() || UNITS.get(each).equalsIgnoreCase(written))
                .findFirst()
                .orElseThrow(() -> invalid(text)
                        .detail("Invalid size unit: \"" + written + "\".")
                        .hint("Valid units are \"bytes\", \"kB\", \"MB\", \"GB\", \"TB\", and \"PB\"."));
        Vector number = AnyValue.parse(SqlType.of(Types.NUMERIC), parts.group(1), context)
                .vector();
        BigDecimal bytes = ((DecimalVector) number).get(0).toBigDecimal().multiply(STEP.pow(unit));
        BigInteger rounded = bytes.setScale(0, RoundingMode.HALF_UP).toBigInteger();
        if (rounded.bitLength() >= Long.SIZE) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range");
        }
        return rounded.longValue();
    }

    private static SqlException invalid(String text) {
        return new SqlException(INVALID_PARAMETER_VALUE, "invalid size: \"" + text + "\"");
    }
}
