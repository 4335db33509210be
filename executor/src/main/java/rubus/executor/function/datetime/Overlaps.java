package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.STABLE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.ZonedTime;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;

/// `(start, end) OVERLAPS (start, end)`. A period includes its start and not its end, unless the two are equal.
public final class Overlaps {
    private record Period(long start, @Nullable Long end) {
        /// Puts the ends in order. A lone known end counts as the start.
        static @Nullable Period of(@Nullable Long one, @Nullable Long other) {
            if (one != null && other != null) {
                return new Period(Math.min(one, other), Math.max(one, other));
            }
            Long known = one != null ? one : other;
            return known == null ? null : new Period(known, null);
        }
    }

    private Overlaps() {}

    /// Either end may be given as a length.
    @ScalarFunction(
            name = "overlaps",
            arguments = {"time", "time", "time", "time"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"time", "time", "time", "interval"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"time", "interval", "time", "time"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"time", "interval", "time", "interval"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamp", "timestamp", "timestamp", "timestamp"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamp", "timestamp", "timestamp", "interval"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamp", "interval", "timestamp", "timestamp"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamp", "interval", "timestamp", "interval"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamptz", "timestamptz", "timestamptz", "timestamptz"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamptz", "timestamptz", "timestamptz", "interval"},
            returns = "bool",
            volatility = STABLE)
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamptz", "interval", "timestamptz", "timestamptz"},
            returns = "bool",
            volatility = STABLE)
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamptz", "interval", "timestamptz", "interval"},
            returns = "bool",
            volatility = STABLE)
    static @Nullable Boolean overlaps(
            @Nullable Long leftStart,
            @Nullable AnyValue leftEnd,
            @Nullable Long rightStart,
            @Nullable AnyValue rightEnd,
            CallSite site,
            FunctionContext context) {
        Period left = Period.of(leftStart, end(leftStart, leftEnd, site.argumentType(0), context));
        Period right = Period.of(rightStart, end(rightStart, rightEnd, site.argumentType(0), context));
        return overlap(left, right);
    }

    private static @Nullable Boolean overlap(@Nullable Period left, @Nullable Period right) {
        if (left == null || right == null) {
            return null;
        }
        Long earlierEnd = left.start < right.start ? left.end : right.end;
        if (left.start != right.start && earlierEnd != null && Math.max(left.start, right.start) < earlierEnd) {
            return true;
        }
        return (left.end == null || right.end == null) ? null : left.start == right.start;
    }

    @ScalarFunction(
            name = "overlaps",
            arguments = {"timetz", "timetz", "timetz", "timetz"},
            returns = "bool")
    static @Nullable Boolean overlapsInUtc(
            @Nullable ZonedTime leftStart,
            @Nullable ZonedTime leftEnd,
            @Nullable ZonedTime rightStart,
            @Nullable ZonedTime rightEnd) {
        return overlap(Period.of(utc(leftStart), utc(leftEnd)), Period.of(utc(rightStart), utc(rightEnd)));
    }

    private static @Nullable Long utc(@Nullable ZonedTime time) {
        return time == null ? null : time.utc();
    }

    private static @Nullable Long end(
            @Nullable Long start, @Nullable AnyValue given, DataType type, FunctionContext context) {
        if (given == null || given.isNull()) {
            return null;
        }
        if (given.type() != Types.INTERVAL) {
            return ((LongVector) given.vector()).get(given.row());
        }
        if (start == null) {
            return null;
        }
        Interval length = Interval.from(((BytesVector) given.vector()).get(given.row()));
        if (type == Types.TIME) {
            return DateArithmetic.timePlusInterval(start, length);
        }
        return type == Types.TIMESTAMP
                ? TimestampArithmetic.plus(start, length)
                : TimestampArithmetic.instantPlus(start, length, context);
    }
}
