package rubus.catalog.type.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import rubus.catalog.type.Ascii;
import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// `int2`, `int4` and `int8`.
public class IntegerType extends LongType {
    private static final int SAFE_DIGITS = 18;

    private final long minimum;
    private final long maximum;

    public IntegerType(TypeName name, int length) {
        this(name, StoredForm.SIGNED, length);
    }

    /// An unsigned type also reads the negative numbers that have its values' bits.
    protected IntegerType(TypeName name, StoredForm form, int length) {
        super(name, form, length);
        this.minimum = -1L << (Byte.SIZE * length - 1);
        this.maximum = form == StoredForm.SIGNED ? ~minimum : ~(minimum << 1);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        long value = parsePlain(text);
        if (value == Long.MIN_VALUE) {
            value = parseAnySpelling(text);
        }
        if (value < minimum || value > maximum) {
            throw outOfRange(text);
        }
        return storedForm() == StoredForm.SIGNED ? value : value & maximum;
    }

    @Override
    public void parseRows(BytesVector texts, int from, int to, int typmod, Vector out, TypeContext context) {
        long[] values = ((LongVector) out).slots();
        for (int row = from; row < to; row++) {
            long value = parsePlain(texts.get(row));
            values[row] = value >= 0 && value <= maximum ? value : parse(texts.get(row), typmod, context);
        }
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        Ascii.appendInteger(value, out);
    }

    /// The value of a few decimal digits after an optional minus, or the least long for any other text.
    private static long parsePlain(Bytes text) {
        boolean negative = text.length() > 1 && text.at(0) == '-';
        if (text.length() == 0 || text.length() > SAFE_DIGITS) {
            return Long.MIN_VALUE;
        }
        long value = 0;
        for (int i = negative ? 1 : 0; i < text.length(); i++) {
            if (!Ascii.isDigit(text.at(i))) {
                return Long.MIN_VALUE;
            }
            value = value * 10 + (text.at(i) - '0');
        }
        return negative ? -value : value;
    }

    private long parseAnySpelling(Bytes text) {
        Bytes number = Ascii.trim(text);
        int sign = Digits.signLength(number);
        int radix = Digits.radix(number, sign);
        int start = radix == 10 ? sign : sign + Digits.PREFIX_LENGTH;
        int end = Digits.skip(number, start, radix);
        int direction = sign > 0 && number.at(0) == '-' ? -1 : 1;
        long value = 0;
        try {
            for (int i = start; i < end; i++) {
                if (number.at(i) != '_') {
                    value = Math.addExact(
                            Math.multiplyExact(value, radix), (long) direction * Digits.digit(number, i, radix));
                }
            }
        } catch (ArithmeticException _) {
            throw outOfRange(text);
        }
        if (end == start || end < number.length()) {
            throw invalidSyntax(text);
        }
        return value;
    }

    private SqlException outOfRange(Bytes text) {
        return new SqlException(
                NUMERIC_VALUE_OUT_OF_RANGE, "value \"" + text + "\" is out of range for type " + displayName());
    }
}
