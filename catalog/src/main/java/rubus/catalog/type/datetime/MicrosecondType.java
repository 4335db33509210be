package rubus.catalog.type.datetime;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.List;
import java.util.Locale;
import rubus.catalog.type.DataType;
import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// A type that counts microseconds, and whose typmod is the number of digits that it keeps of a second.
abstract class MicrosecondType extends LongType {
    MicrosecondType(TypeName name) {
        super(name, StoredForm.SIGNED, Long.BYTES);
    }

    /// Checks a declared precision. More digits than exist mean all of them.
    static int precision(int declared, String typeFormat) {
        if (declared < 0) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, typeFormat.formatted(declared) + " precision must not be negative");
        }
        return Math.min(declared, Timestamps.MAX_PRECISION);
    }

    @Override
    public final int typmod(List<Integer> arguments) {
        return typmod(this, arguments);
    }

    static int typmod(DataType type, List<Integer> arguments) {
        if (arguments.size() != 1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid type modifier");
        }
        String words = type.displayName().replace(" without time zone", "").toUpperCase(Locale.ROOT);
        return precision(arguments.getFirst(), words.replaceFirst("\\w+", "$0(%d)"));
    }

    @Override
    public final String displayName(int typmod) {
        return displayName(this, typmod);
    }

    static String displayName(DataType type, int typmod) {
        return typmod < 0 ? type.displayName() : type.displayName().replaceFirst(" ", "(" + typmod + ") ");
    }

    @Override
    public final void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        ((LongVector) out).set(outRow, round(((LongVector) values).get(row), typmod));
    }

    long round(long value, int typmod) {
        return Timestamps.round(value, typmod);
    }
}
