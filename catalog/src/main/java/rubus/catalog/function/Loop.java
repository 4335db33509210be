package rubus.catalog.function;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The base of the classes that [LoopGenerator] makes, and the small pieces that their code calls.
///
/// A subclass always has the general loop. If its method takes and returns primitives, it also has loops straight over
/// the arrays of vectors that hold no NULLs, for the first `rows.size()` rows; these the compiler can unroll.
abstract class Loop {
    abstract void general(Vector[] arguments, Selection rows, Vector out, FunctionContext context, CallSite site);

    /// Every argument is flat.
    void flat(Vector[] arguments, Selection rows, Vector out, FunctionContext context, CallSite site) {
        general(arguments, rows, out, context, site);
    }

    /// The first of two arguments is constant and the second is flat.
    void constantFirst(Vector[] arguments, Selection rows, Vector out, FunctionContext context, CallSite site) {
        general(arguments, rows, out, context, site);
    }

    /// The first of two arguments is flat and the second is constant.
    void constantSecond(Vector[] arguments, Selection rows, Vector out, FunctionContext context, CallSite site) {
        general(arguments, rows, out, context, site);
    }

    /// Runs the tightest loop that the vectors allow.
    final void run(Vector[] arguments, Selection rows, Vector out, FunctionContext context, CallSite site) {
        boolean tight = rows.isDense() && rows.size() > 1;
        int flatCount = 0;
        for (int i = 0; tight && i < arguments.length; i++) {
            tight = !arguments[i].mayHaveNulls();
            flatCount += arguments[i].isFlat() ? 1 : 0;
        }
        boolean oneOfTwoFlat = tight && arguments.length == 2 && flatCount == 1;
        if (tight && flatCount == arguments.length) {
            flat(arguments, rows, out, context, site);
        } else if (oneOfTwoFlat && arguments[1].isConstant()) {
            constantSecond(arguments, rows, out, context, site);
        } else if (oneOfTwoFlat && arguments[0].isConstant()) {
            constantFirst(arguments, rows, out, context, site);
        } else {
            general(arguments, rows, out, context, site);
        }
    }

    static long[] slots(Vector values) {
        return ((LongVector) values).slots();
    }

    static boolean toBoolean(long slot) {
        return slot != 0;
    }

    static boolean readBoolean(Vector values, int row, DataType type) {
        return ((LongVector) values).getBoolean(row);
    }

    static int readInt(Vector values, int row, DataType type) {
        return (int) ((LongVector) values).get(row);
    }

    static long readLong(Vector values, int row, DataType type) {
        return ((LongVector) values).get(row);
    }

    static double readDouble(Vector values, int row, DataType type) {
        return ((LongVector) values).getDouble(row);
    }

    static Bytes readBytes(Vector values, int row, DataType type) {
        return ((BytesVector) values).get(row);
    }

    static String readString(Vector values, int row, DataType type) {
        return ((BytesVector) values).getString(row);
    }

    static Decimal readDecimal(Vector values, int row, DataType type) {
        return ((DecimalVector) values).get(row);
    }

    static ArrayValue readArray(Vector values, int row, DataType type) {
        DataType element = type.elementType();
        if (element == null) {
            throw new SqlException(DATATYPE_MISMATCH, "cannot determine element type of \"" + type + "\" argument");
        }
        return new ArrayValue(element, ((BytesVector) values).get(row));
    }

    static AnyValue readAny(Vector values, int row, DataType type) {
        return new AnyValue(type, values, row);
    }

    static AnyValue[] readRest(Vector[] arguments, int first, int row, CallSite site) {
        AnyValue[] values = new AnyValue[arguments.length - first];
        for (int i = first; i < arguments.length; i++) {
            values[i - first] = new AnyValue(site.argumentType(i), arguments[i], row);
        }
        return values;
    }

    /// The bits to keep of an `int` result once it is widened: an OID must not come out negative.
    static long intMask(CallSite site) {
        return site.resultType().storedForm() == StoredForm.UNSIGNED ? 0xFFFF_FFFFL : -1;
    }

    static void writeBytes(@Nullable Object value, DataType type, Vector out, int row) {
        if (value == null) {
            out.setNull(row);
        } else {
            ((BytesVector) out).refer(row, (Bytes) value);
        }
    }

    static void writeDecimal(@Nullable Object value, DataType type, Vector out, int row) {
        if (value == null) {
            out.setNull(row);
        } else {
            ((DecimalVector) out).set(row, (Decimal) value);
        }
    }

    static void writeBuilt(BytesBuilder value, Vector out, int row) {
        ((BytesVector) out).set(row, value.array(), 0, value.length());
        value.clear();
    }
}
