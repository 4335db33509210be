package rubus.catalog.type.number;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.Vector;

/// `numeric`. Its typmod is 4 more than the precision in the high half and the signed scale in the low 11 bits.
public final class NumericType extends DataType {
    private static final int TYPMOD_OFFSET = 4;
    private static final int SCALE_BITS = 11;
    private static final int LARGEST_MODIFIER = 1000;

    public NumericType(TypeName name) {
        super(name, StoredForm.NUMERIC, VARIABLE_LENGTH, Integer.BYTES);
    }

    @Override
    public char storage() {
        return 'm';
    }

    @Override
    public int typmod(List<Integer> arguments) {
        if (arguments.isEmpty() || arguments.size() > 2) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid NUMERIC type modifier");
        }
        int precision = checkModifier("precision", arguments.getFirst(), 1);
        int scale = arguments.size() == 1 ? 0 : checkModifier("scale", arguments.get(1), -LARGEST_MODIFIER);
        return (precision << Short.SIZE | (scale & ((1 << SCALE_BITS) - 1))) + TYPMOD_OFFSET;
    }

    private static int checkModifier(String what, int value, int least) {
        if (value < least || value > LARGEST_MODIFIER) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    "NUMERIC " + what + " " + value + " must be between " + least + " and " + LARGEST_MODIFIER);
        }
        return value;
    }

    private static int precision(int typmod) {
        return (typmod - TYPMOD_OFFSET) >>> Short.SIZE;
    }

    private static int scale(int typmod) {
        return (typmod - TYPMOD_OFFSET) << (Integer.SIZE - SCALE_BITS) >> (Integer.SIZE - SCALE_BITS);
    }

    @Override
    public String displayName(int typmod) {
        return typmod < TYPMOD_OFFSET ? displayName() : "numeric(" + precision(typmod) + "," + scale(typmod) + ")";
    }

    @Override
    public void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        ((DecimalVector) out).set(outRow, fit(((DecimalVector) values).get(row), typmod));
    }

    private static Decimal fit(Decimal value, int typmod) {
        if (typmod < TYPMOD_OFFSET || value.kind() == Decimal.Kind.NAN) {
            return value;
        }
        if (!value.isFinite()) {
            throw fieldOverflow(typmod, "cannot hold an infinite value");
        }
        Decimal rounded = value.scale() == scale(typmod) ? value : Numerics.round(value, scale(typmod));
        int digits = rounded.isCompact()
                ? Ascii.digitCount(rounded.unscaled()) - rounded.scale()
                : Numerics.integerDigits(rounded.toBigDecimal());
        int allowed = precision(typmod) - scale(typmod);
        if (digits > allowed && rounded.signum() != 0) {
            throw fieldOverflow(
                    typmod, "must round to an absolute value less than " + (allowed == 0 ? "1" : "10^" + allowed));
        }
        return rounded;
    }

    private static SqlException fieldOverflow(int typmod, String rule) {
        return new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "numeric field overflow")
                .detail("A field with precision " + precision(typmod) + ", scale " + scale(typmod) + " " + rule + ".");
    }

    @Override
    public void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        ((DecimalVector) out).set(row, fit(read(text), typmod));
    }

    @Override
    public void parseRows(BytesVector texts, int from, int to, int typmod, Vector out, TypeContext context) {
        DecimalVector values = (DecimalVector) out;
        int scale = typmod < TYPMOD_OFFSET ? 0 : scale(typmod);
        for (int row = from; row < to; row++) {
            long unscaled = parseFitting(texts.get(row), typmod);
            if (unscaled >= 0) {
                values.set(row, unscaled, scale);
            } else {
                parse(texts.get(row), typmod, out, row, context);
            }
        }
    }

    /// The unscaled value of plain digits that fit a typmod without rounding, or −1 for any other text.
    private static long parseFitting(Bytes text, int typmod) {
        if (typmod < TYPMOD_OFFSET || text.length() == 0 || !Ascii.isDigit(text.at(text.length() - 1))) {
            return -1;
        }
        long unscaled = 0;
        int point = -1;
        for (int i = 0; i < text.length(); i++) {
            byte character = text.at(i);
            if (Ascii.isDigit(character)) {
                unscaled = unscaled * 10 + (character - '0');
            } else if (character == '.' && point < 0) {
                point = i;
            } else {
                return -1;
            }
        }
        int missing = scale(typmod) - (point < 0 ? 0 : text.length() - point - 1);
        int digits = text.length() - (point < 0 ? 0 : 1) + missing;
        return missing >= 0 && digits <= Math.min(precision(typmod), Numerics.LONG_DIGITS)
                ? unscaled * Ascii.powerOfTen(missing)
                : -1;
    }

    public static Decimal read(Bytes text) {
        Decimal value = parsePlain(text);
        return value != null ? value : parseAnySpelling(text);
    }

    /// The value of a few digits with an optional minus and point, or null for any other text.
    private static @Nullable Decimal parsePlain(Bytes text) {
        if (text.length() == 0 || text.length() > Numerics.LONG_DIGITS || !Ascii.isDigit(text.at(text.length() - 1))) {
            return null;
        }
        boolean negative = text.at(0) == '-';
        long unscaled = 0;
        int scale = 0;
        for (int i = negative ? 1 : 0; i < text.length(); i++) {
            byte character = text.at(i);
            if (Ascii.isDigit(character)) {
                unscaled = unscaled * 10 + (character - '0');
            } else if (character == '.' && scale == 0) {
                scale = text.length() - i - 1;
            } else {
                return null;
            }
        }
        return Decimal.of(negative ? -unscaled : unscaled, scale);
    }

    private static Decimal parseAnySpelling(Bytes text) {
        Bytes number = Ascii.trim(text);
        DecimalSyntax syntax = DecimalSyntax.of(number);
        if (syntax != null) {
            String digits = syntax.significantDigits();
            int scale = syntax.scale();
            if (scale > Numerics.MAX_SCALE
                    || (!digits.isEmpty() && digits.length() - scale > Numerics.MAX_INTEGER_DIGITS)) {
                throw Numerics.overflow();
            }
            BigInteger magnitude = digits.isEmpty() ? BigInteger.ZERO : new BigInteger(digits);
            return Decimal.of(new BigDecimal(syntax.negative() ? magnitude.negate() : magnitude, scale));
        }
        Decimal special = DecimalSyntax.special(number);
        if (special != null) {
            return special;
        }
        int radix = Digits.radix(number, Digits.signLength(number));
        int start = Digits.signLength(number) + Digits.PREFIX_LENGTH;
        if (radix == 10 || start == number.length() || Digits.skip(number, start, radix) < number.length()) {
            throw invalidSyntax("numeric", text);
        }
        if ((number.length() - start) * Math.log10(radix) > 2 * Numerics.MAX_INTEGER_DIGITS) {
            throw Numerics.overflow();
        }
        BigInteger magnitude =
                new BigInteger(number.slice(start, number.length()).toString().replace("_", ""), radix);
        return Numerics.checked(new BigDecimal(number.at(0) == '-' ? magnitude.negate() : magnitude));
    }

    @Override
    public void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        print(((DecimalVector) values).get(row), out);
    }

    public static void print(Decimal value, BytesBuilder out) {
        if (!value.isCompact()) {
            out.append(value.toString());
            return;
        }
        if (value.unscaled() < 0) {
            out.appendByte('-');
        }
        Ascii.appendDigits(value.unscaled(), value.scale() + 1, out);
        if (value.scale() > 0) {
            int point = out.extend(1) - value.scale();
            byte[] digits = out.array();
            for (int i = point + value.scale(); i > point; i--) {
                digits[i] = digits[i - 1];
            }
            digits[point] = '.';
        }
    }

    @Override
    public void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        ((DecimalVector) out).set(row, fit(NumericWireFormat.read(data), typmod));
    }

    @Override
    public void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        NumericWireFormat.write((DecimalVector) values, row, out);
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return ((DecimalVector) left).get(leftRow).compareTo(((DecimalVector) right).get(rightRow));
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        Keys.writeDecimal(((DecimalVector) values).get(row), key);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        return PostgresHash.ofDecimal((DecimalVector) values, row);
    }
}
