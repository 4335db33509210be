package rubus.executor.function.number;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.catalog.function.CastContext.EXPLICIT;
import static rubus.catalog.function.CastContext.IMPLICIT;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.Numerics;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Decimal;

/// The casts among booleans and numbers that do something; widening an integer or a float does nothing.
public final class NumberCasts {
    private NumberCasts() {}

    @ScalarFunction(name = "int2", arguments = "int4", returns = "int2", cast = ASSIGNMENT)
    @ScalarFunction(name = "int2", arguments = "int8", returns = "int2", cast = ASSIGNMENT)
    static long toSmallint(long value) {
        return IntegerRange.smallint(value);
    }

    @ScalarFunction(name = "int4", arguments = "int8", returns = "int4", cast = ASSIGNMENT)
    @ScalarFunction(name = "int4", arguments = "bool", returns = "int4", cast = EXPLICIT)
    static long toInteger(long value) {
        return IntegerRange.integer(value);
    }

    @ScalarFunction(name = "bool", arguments = "int4", returns = "bool", cast = EXPLICIT)
    static boolean toBoolean(long value) {
        return value != 0;
    }

    @ScalarFunction(name = "float4", arguments = "int2", returns = "float4", cast = IMPLICIT)
    @ScalarFunction(name = "float4", arguments = "int4", returns = "float4", cast = IMPLICIT)
    @ScalarFunction(name = "float4", arguments = "int8", returns = "float4", cast = IMPLICIT)
    static float integerToReal(long value) {
        return (float) value;
    }

    @ScalarFunction(name = "float8", arguments = "int2", returns = "float8", cast = IMPLICIT)
    @ScalarFunction(name = "float8", arguments = "int4", returns = "float8", cast = IMPLICIT)
    @ScalarFunction(name = "float8", arguments = "int8", returns = "float8", cast = IMPLICIT)
    static double integerToDouble(long value) {
        return (double) value;
    }

    @ScalarFunction(name = "numeric", arguments = "int2", returns = "numeric", cast = IMPLICIT)
    @ScalarFunction(name = "numeric", arguments = "int4", returns = "numeric", cast = IMPLICIT)
    @ScalarFunction(name = "numeric", arguments = "int8", returns = "numeric", cast = IMPLICIT)
    static Decimal integerToNumeric(long value) {
        return Decimal.of(value, 0);
    }

    /// Halves go to the even neighbour.
    @ScalarFunction(name = "int2", arguments = "float4", returns = "int2", cast = ASSIGNMENT)
    @ScalarFunction(name = "int2", arguments = "float8", returns = "int2", cast = ASSIGNMENT)
    @ScalarFunction(name = "int4", arguments = "float4", returns = "int4", cast = ASSIGNMENT)
    @ScalarFunction(name = "int4", arguments = "float8", returns = "int4", cast = ASSIGNMENT)
    @ScalarFunction(name = "int8", arguments = "float4", returns = "int8", cast = ASSIGNMENT)
    @ScalarFunction(name = "int8", arguments = "float8", returns = "int8", cast = ASSIGNMENT)
    static long floatToInteger(double value, CallSite site) {
        double rounded = Math.rint(value);
        double least = (double) IntegerRange.least(site.resultType());
        if (rounded >= least && rounded < -least) {
            return (long) rounded;
        }
        throw IntegerRange.exceeded(site.resultType());
    }

    @ScalarFunction(name = "float4", arguments = "float8", returns = "float4", cast = ASSIGNMENT)
    static float doubleToReal(double value) {
        return FloatRange.real(value);
    }

    @ScalarFunction(name = "numeric", arguments = "float4", returns = "numeric", cast = ASSIGNMENT)
    @ScalarFunction(name = "numeric", arguments = "float8", returns = "numeric", cast = ASSIGNMENT)
    static Decimal floatToNumeric(double value, CallSite site) {
        return Numerics.fromDouble(value, site.argumentType(0) == Types.FLOAT4);
    }

    /// Halves go away from zero.
    @ScalarFunction(name = "int2", arguments = "numeric", returns = "int2", cast = ASSIGNMENT)
    @ScalarFunction(name = "int4", arguments = "numeric", returns = "int4", cast = ASSIGNMENT)
    @ScalarFunction(name = "int8", arguments = "numeric", returns = "int8", cast = ASSIGNMENT)
    static long numericToInteger(Decimal value, CallSite site) {
        return toInteger(value, site.resultType());
    }

    /// The nearest value of an integer type.
    public static long toInteger(Decimal value, DataType type) {
        if (!value.isFinite()) {
            String what = value.kind() == Decimal.Kind.NAN ? "NaN" : "infinity";
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot convert " + what + " to " + type);
        }
        Decimal rounded = Numerics.round(value, 0);
        boolean isLong =
                rounded.isCompact() || rounded.toBigDecimal().toBigInteger().bitLength() < Long.SIZE;
        long result = rounded.isCompact()
                ? rounded.unscaled()
                : rounded.toBigDecimal().longValue();
        if (!isLong || result < IntegerRange.least(type) || result > ~IntegerRange.least(type)) {
            throw IntegerRange.exceeded(type);
        }
        return result;
    }

    @ScalarFunction(name = "float4", arguments = "numeric", returns = "float4", cast = IMPLICIT)
    static float numericToReal(Decimal value) {
        double nearest = value.isFinite() ? value.toBigDecimal().floatValue() : Numerics.toDouble(value);
        return (float) checked(nearest, value, Types.FLOAT4);
    }

    @ScalarFunction(name = "float8", arguments = "numeric", returns = "float8", cast = IMPLICIT)
    static double numericToDouble(Decimal value) {
        return checked(Numerics.toDouble(value), value, Types.FLOAT8);
    }

    private static double checked(double nearest, Decimal value, DataType type) {
        if ((Double.isInfinite(nearest) && value.isFinite()) || (nearest == 0 && value.signum() != 0)) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "\"" + value + "\" is out of range for type " + type);
        }
        return nearest;
    }
}
