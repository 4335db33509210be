package rubus.executor.function.generic;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.IntrinsicFunction;
import rubus.catalog.function.Kernel;
import rubus.catalog.schema.Relation;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeContext;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Row constructors, field selection, `GREATEST`, `LEAST`, and coercion to a typmod.
public final class ValueSyntax {
    private ValueSyntax() {}

    @IntrinsicFunction(Intrinsic.ROW)
    static RecordValue row(CallSite site, AnyValue[] fields) {
        return RecordValue.of(site.resultType(), Arrays.asList(fields));
    }

    @IntrinsicFunction(Intrinsic.NAMED_ROW)
    static RecordValue namedRow(Bytes names, AnyValue[] fields) {
        return RecordValue.named(names, Arrays.asList(fields));
    }

    @IntrinsicFunction(Intrinsic.FIELD)
    static @Nullable AnyValue field(RecordValue record, int position, CallSite site, TypeContext context) {
        AnyValue field = record.field(position, context);
        if (field == null ? !record.isTyped() : !isAlike(field.type(), site.resultType())) {
            throw new SqlException(DATATYPE_MISMATCH, "attribute " + (position + 1) + " has wrong type");
        }
        return field;
    }

    /// A name is padded with zeros to its full length.
    @IntrinsicFunction(Intrinsic.NAME_SUBSCRIPT)
    static @Nullable Long byteOf(Bytes name, int index) {
        if (index < 0 || index > Relation.MAX_NAME_BYTES) {
            return null;
        }
        return index < name.length() ? Byte.toUnsignedLong(name.at(index)) : 0;
    }

    @IntrinsicFunction(Intrinsic.GREATEST)
    static AnyValue greatest(AnyValue[] values) {
        return extreme(values, Comparison.GREATER);
    }

    @IntrinsicFunction(Intrinsic.LEAST)
    static AnyValue least(AnyValue[] values) {
        return extreme(values, Comparison.LESS);
    }

    @IntrinsicFunction(Intrinsic.FIT)
    static Kernel fit(CallSite site) {
        return new Fit(site.result(), false);
    }

    @IntrinsicFunction(Intrinsic.FIT_EXPLICITLY)
    static Kernel fitExplicitly(CallSite site) {
        return new Fit(site.result(), true);
    }

    private static boolean isAlike(DataType held, DataType wanted) {
        return held.baseType() == wanted.baseType()
                || (held.category() == TypeCategory.STRING && wanted.category() == TypeCategory.STRING);
    }

    /// NULLs are passed over.
    private static AnyValue extreme(AnyValue[] values, Comparison better) {
        AnyValue best = values[0];
        for (int i = 1; i < values.length; i++) {
            if (!values[i].isNull() && (best.isNull() || better.holds(values[i].compareWith(best)))) {
                best = values[i];
            }
        }
        return best;
    }

    private record Fit(SqlType target, boolean explicit) implements Kernel {
        @Override
        public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                if (arguments[0].isNull(row)) {
                    out.setNull(row);
                } else {
                    target.type().fit(arguments[0], row, target.typmod(), explicit, out, row);
                }
            }
        }
    }
}
