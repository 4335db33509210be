package rubus.executor.window;

import static rubus.storage.error.SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE;

import java.time.ZoneId;
import java.time.ZoneOffset;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.ZonedTime;
import rubus.catalog.type.number.FloatType;
import rubus.executor.function.datetime.TimestampArithmetic;
import rubus.executor.function.number.NumericOperators;
import rubus.executor.logical.LogicalPlan;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Compares the sort keys of rows with a bound of a RANGE frame: the current row's key, moved by an offset.
///
/// An infinite key that is moved infinitely far back has every number on its bound.
final class RangeOrder {
    private final LogicalPlan.SortKey key;
    private final DataType type;
    private final int column;
    private final Vector offset;
    private final boolean subtracts;
    private final boolean valid;
    private final FunctionContext context;

    RangeOrder(LogicalPlan.SortKey key, int column, Vector offset, boolean preceding, FunctionContext context) {
        this.key = key;
        this.type = key.value().type().type().baseType();
        this.column = column;
        this.offset = offset;
        this.context = context;
        this.subtracts = preceding != key.descending();
        this.valid = switch (offset) {
            case LongVector number -> type instanceof FloatType ? number.getDouble(0) >= 0 : number.get(0) >= 0;
            case DecimalVector number ->
                number.get(0).signum() >= 0 && !number.get(0).equals(Decimal.NAN);
            case BytesVector _ ->
                (type == Types.TIME || type == Types.TIMETZ)
                        ? interval(offset, 0).micros() >= 0
                        : interval(offset, 0).compareTo(Interval.ZERO) >= 0;
        };
    }

    /// Negative if a row of `others` sorts before the bound of a row of `current`, and positive if it sorts after.
    int compare(Batch others, int other, Batch current, int row) {
        Vector values = others.column(column);
        Vector bases = current.column(column);
        if (values.isNull(other) || bases.isNull(row)) {
            int nullsLast = Boolean.compare(values.isNull(other), bases.isNull(row));
            return key.nullsFirst() ? -nullsLast : nullsLast;
        }
        if (!valid) {
            throw new SqlException(
                    INVALID_PRECEDING_OR_FOLLOWING_SIZE, "invalid preceding or following size in window function");
        }
        int order = switch (values) {
            case LongVector floats
            when type instanceof FloatType ->
                compareFloats(floats.getDouble(other), ((LongVector) bases).getDouble(row));
            case LongVector longs -> compareLongs(longs.get(other), ((LongVector) bases).get(row));
            case DecimalVector decimals -> compareDecimals(decimals.get(other), ((DecimalVector) bases).get(row));
            case BytesVector times
            when type == Types.TIMETZ ->
                compareZonedTimes(ZonedTime.from(times.get(other)), ZonedTime.from(((BytesVector) bases).get(row)));
            case BytesVector _ ->
                interval(values, other).compareTo(interval(bases, row).plus(step()));
        };
        return key.descending() ? -order : order;
    }

    private int compareLongs(long value, long base) {
        if (offset instanceof LongVector whole) {
            return compareMoved(value, base, whole.get(0));
        }
        if (type == Types.TIME) {
            return compareMoved(value, base, interval(offset, 0).micros());
        }
        ZoneId zone = type == Types.TIMESTAMPTZ ? TimeZones.ofSession(context) : ZoneOffset.UTC;
        return Long.compare(timestamp(value), TimestampArithmetic.add(timestamp(base), step(), zone));
    }

    private int compareZonedTimes(ZonedTime value, ZonedTime base) {
        int order = compareMoved(value.utc(), base.utc(), interval(offset, 0).micros());
        return order != 0 ? order : Integer.compare(base.secondsEast(), value.secondsEast());
    }

    private int compareMoved(long value, long base, long distance) {
        long bound = subtracts ? base - distance : base + distance;
        boolean overflows = subtracts ? bound > base : bound < base;
        return overflows ? (subtracts ? 1 : -1) : Long.compare(value, bound);
    }

    private int compareFloats(double value, double base) {
        double distance = ((LongVector) offset).getDouble(0);
        double bound = subtracts ? base - distance : base + distance;
        if (Double.isNaN(value) || Double.isNaN(base)) {
            return FloatType.compare(value, base);
        }
        return Double.isNaN(bound) ? 0 : FloatType.compare(value, bound);
    }

    private int compareDecimals(Decimal value, Decimal base) {
        if (value.equals(Decimal.NAN) || base.equals(Decimal.NAN)) {
            return value.compareTo(base);
        }
        Decimal distance = ((DecimalVector) offset).get(0);
        Decimal bound = subtracts ? NumericOperators.subtract(base, distance) : NumericOperators.add(base, distance);
        return bound.equals(Decimal.NAN) ? 0 : value.compareTo(bound);
    }

    private long timestamp(long value) {
        return type == Types.DATE ? Dates.toTimestamp((int) value) : value;
    }

    private Interval step() {
        return subtracts ? interval(offset, 0).negate() : interval(offset, 0);
    }

    private static Interval interval(Vector values, int row) {
        return Interval.from(((BytesVector) values).get(row));
    }
}
