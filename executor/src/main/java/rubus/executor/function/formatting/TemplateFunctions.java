package rubus.executor.function.formatting;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.catalog.type.number.Numerics;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Decimal;

/// The functions that print and read by a template.
public final class TemplateFunctions {
    private TemplateFunctions() {}

    @ScalarFunction(
            name = "to_char",
            arguments = {"timestamp", "text"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String ofTimestamp(long timestamp, DateTemplate template) {
        return Timestamps.isFinite(timestamp) ? print(new DatePrinter(timestamp, 0, () -> ""), template) : null;
    }

    @ScalarFunction(
            name = "to_char",
            arguments = {"timestamptz", "text"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String ofInstant(long instant, DateTemplate template, TypeContext context) {
        if (!Timestamps.isFinite(instant)) {
            return null;
        }
        ZoneId zone = TimeZones.ofSession(context);
        return print(
                new DatePrinter(
                        Timestamps.toLocal(instant, zone),
                        Timestamps.offsetAt(instant, zone),
                        () -> TimeZones.abbreviation(instant, zone)),
                template);
    }

    @ScalarFunction(
            name = "to_char",
            arguments = {"interval", "text"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String ofInterval(Interval interval, DateTemplate template) {
        return print(new DatePrinter(interval), template);
    }

    private static @Nullable String print(DatePrinter printer, DateTemplate template) {
        return template.parts().isEmpty() ? null : printer.print(template);
    }

    @ScalarFunction(name = "timeofday", returns = "text", volatility = VOLATILE)
    static @Nullable String timeOfDay(TypeContext context) {
        return ofInstant(Timestamps.of(Instant.now()), DateTemplate.from("Dy Mon DD HH24:MI:SS.US YYYY TZ"), context);
    }

    @ScalarFunction(
            name = "to_timestamp",
            arguments = {"text", "text"},
            returns = "timestamptz",
            volatility = STABLE)
    static long toTimestamp(String text, DateTemplate template, TypeContext context) {
        DateParts parts = DateReader.read(text, template);
        long time = parts.time();
        long local = Timestamps.of(parts.date(), time);
        ZoneId zone = Objects.requireNonNullElseGet(parts.offset(), () -> TimeZones.ofSession(context));
        return Timestamps.round(Timestamps.checked(Timestamps.toUtc(local, zone)), parts.precision());
    }

    @ScalarFunction(
            name = "to_date",
            arguments = {"text", "text"},
            returns = "date",
            volatility = STABLE)
    static long toDate(String text, DateTemplate template) {
        DateParts parts = DateReader.read(text, template);
        var _ = parts.time();
        var _ = parts.offset();
        long date = parts.date();
        if (!Dates.isInRange(date)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "date out of range: \"" + text + "\"");
        }
        return date;
    }

    @ScalarFunction(
            name = "to_char",
            arguments = {"numeric", "text"},
            returns = "text",
            volatility = STABLE)
    static String ofNumeric(Decimal value, NumberTemplate template) {
        return NumberPrinter.print(template, value, Integer.MAX_VALUE, RoundingMode.HALF_UP);
    }

    @ScalarFunction(
            name = "to_char",
            arguments = {"int4", "text"},
            returns = "text",
            volatility = STABLE)
    @ScalarFunction(
            name = "to_char",
            arguments = {"int8", "text"},
            returns = "text",
            volatility = STABLE)
    static String ofInteger(long value, NumberTemplate template) {
        return ofNumeric(Decimal.of(value, 0), template);
    }

    @ScalarFunction(
            name = "to_char",
            arguments = {"float4", "text"},
            returns = "text",
            volatility = STABLE)
    @ScalarFunction(
            name = "to_char",
            arguments = {"float8", "text"},
            returns = "text",
            volatility = STABLE)
    static String ofFloat(double value, NumberTemplate template, CallSite site) {
        Decimal exact = Double.isFinite(value) ? Decimal.of(new BigDecimal(value)) : Numerics.fromDouble(value, false);
        int digits = Numerics.trustedDigits(site.argumentType(0) == Types.FLOAT4);
        return NumberPrinter.print(template, exact, digits, RoundingMode.HALF_EVEN);
    }

    @ScalarFunction(
            name = "to_number",
            arguments = {"text", "text"},
            returns = "numeric",
            volatility = STABLE)
    static @Nullable Decimal toNumber(String text, NumberTemplate template) {
        return template.parts().isEmpty() ? null : NumberReader.read(text, template);
    }
}
