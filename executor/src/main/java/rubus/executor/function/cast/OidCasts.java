package rubus.executor.function.cast;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rubus.catalog.function.Cast;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.DeclaredMethod;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;

/// The casts between integers and `oid` or one of its aliases.
public final class OidCasts {
    static final List<DataType> ALIASES = List.of(
            Types.REGCLASS,
            Types.REGTYPE,
            Types.REGPROC,
            Types.REGPROCEDURE,
            Types.REGOPER,
            Types.REGOPERATOR,
            Types.REGNAMESPACE,
            Types.REGROLE);

    private OidCasts() {}

    public static void declare(FunctionRegistry.Builder registry) {
        Map<String, DeclaredMethod> methods = DeclaredMethod.allOf(Conversions.class);
        DeclaredMethod sameBits = requireNonNull(methods.get("sameBits"));
        DeclaredMethod narrow = requireNonNull(methods.get("narrow"));
        for (DataType type :
                Stream.concat(Stream.of(Types.OID), ALIASES.stream()).toList()) {
            declare(registry, Types.INT2, type, CastContext.IMPLICIT, sameBits);
            declare(registry, Types.INT4, type, CastContext.IMPLICIT, sameBits);
            declare(registry, Types.INT8, type, CastContext.IMPLICIT, narrow);
            declare(registry, type, Types.INT4, CastContext.ASSIGNMENT, sameBits);
        }
        declare(registry, Types.XID8, Types.XID, CastContext.EXPLICIT, sameBits);
    }

    private static void declare(
            FunctionRegistry.Builder registry,
            DataType source,
            DataType target,
            CastContext context,
            DeclaredMethod method) {
        Function.Scalar function =
                new Function.Scalar(Signature.of(target.name(), target, source), true, method::kernel);
        registry.add(function);
        registry.add(new Cast(source, target, context, function));
    }

    static final class Conversions {
        private Conversions() {}

        /// The result's type decides whether the 32 bits are signed.
        static int sameBits(int value) {
            return value;
        }

        static long narrow(long value) {
            if (value >>> Integer.SIZE != 0) {
                throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "OID out of range");
            }
            return value;
        }
    }
}
