package rubus.catalog.function;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The casts to and from domains and composite types.
final class UserCasts {
    private UserCasts() {}

    /// A domain converts as its base type does, and a value that enters it is checked.
    static @Nullable Cast ofDomains(DataType source, DataType target, FunctionRegistry registry) {
        SqlType from = SqlType.of(source).base();
        SqlType to = SqlType.of(target).base();
        Cast inner = registry.cast(from.type(), to.type());
        if (inner == null) {
            return null;
        }
        Function.Scalar function = inner.function();
        if (function == null && to.type() == target) {
            return new Cast(source, target, inner.context(), null);
        }
        Function.Binder<Kernel> binder =
                _ -> new DomainKernel(function == null ? null : function.bind(List.of(from), to), target, to);
        Volatility volatility = function == null ? Volatility.IMMUTABLE : function.volatility();
        Signature signature = DerivedCasts.signature(source, target, volatility);
        return new Cast(source, target, inner.context(), new Function.Scalar(signature, to.type() == target, binder));
    }

    /// Fields that have another type than the target's go through their text form.
    static Cast toComposite(CompositeType target) {
        Kernel kernel = (arguments, rows, out, context) -> {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                if (arguments[0].isNull(row)) {
                    out.setNull(row);
                } else {
                    List<AnyValue> fields = RecordValue.from(((BytesVector) arguments[0]).get(row))
                            .fields(context);
                    ((BytesVector) out).set(row, target.convert(fields, context).bytes());
                }
            }
        };
        Signature signature = DerivedCasts.signature(Types.RECORD, target, Volatility.STABLE);
        return new Cast(Types.RECORD, target, CastContext.IMPLICIT, new Function.Scalar(signature, true, _ -> kernel));
    }

    private record DomainKernel(@Nullable Kernel conversion, DataType target, SqlType base) implements Kernel {
        @Override
        public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
            Vector values = arguments[0];
            if (conversion != null) {
                values = target.newVector();
                values.reset(rows.bound());
                conversion.apply(arguments, rows, values, context);
            }
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                if (base.hasTypmod() && !values.isNull(row)) {
                    base.type().fit(values, row, base.typmod(), false, out, row);
                } else {
                    out.refer(row, values, row);
                }
            }
            if (target != base.type()) {
                context.checkDomain(target, out, rows);
            }
        }
    }
}
