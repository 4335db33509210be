package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.STABLE;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeZones;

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

    @ScalarFunction(
            name = "overlaps",
            arguments = {"time", "time", "time", "time"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamp", "timestamp", "timestamp", "timestamp"},
            returns = "bool")
    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamptz", "timestamptz", "timestamptz", "timestamptz"},
            returns = "bool")
    static @Nullable Boolean overlaps(
            @Nullable Long leftStart, @Nullable Long leftEnd, @Nullable Long rightStart, @Nullable Long rightEnd) {
        Period left = Period.of(leftStart, leftEnd);
        Period right = Period.of(rightStart, rightEnd);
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
            arguments = {"timestamp", "interval", "timestamp", "interval"},
            returns = "bool")
    static @Nullable Boolean overlapsByLength(
            @Nullable Long left, @Nullable Interval leftLength, @Nullable Long right, @Nullable Interval rightLength) {
        return overlaps(left, end(left, leftLength, ZoneOffset.UTC), right, end(right, rightLength, ZoneOffset.UTC));
    }

    @ScalarFunction(
            name = "overlaps",
            arguments = {"timestamptz", "interval", "timestamptz", "interval"},
            returns = "bool",
            volatility = STABLE)
    static @Nullable Boolean instantsOverlapByLength(
            @Nullable Long left,
            @Nullable Interval leftLength,
            @Nullable Long right,
            @Nullable Interval rightLength,
            FunctionContext context) {
        ZoneId zone = TimeZones.ofSession(context);
        return overlaps(left, end(left, leftLength, zone), right, end(right, rightLength, zone));
    }

    private static @Nullable Long end(@Nullable Long start, @Nullable Interval length, ZoneId zone) {
        return start == null || length == null ? null : TimestampArithmetic.add(start, length, zone);
    }
}
