package rubus.catalog.type.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import rubus.catalog.setting.FormatSettings;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.BinaryReader;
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
import rubus.storage.vector.Decimal;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// `float4` and `float8`, both held as the bits of a double. NaN equals itself and sorts last.
public final class FloatType extends DataType {
    public FloatType(TypeName name, int length) {
        super(name, length == Float.BYTES ? StoredForm.FLOAT : StoredForm.SIGNED, length, length);
    }

    /// SQL's order, in which the two zeros are equal.
    public static int compare(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    @Override
    public void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        double plain = PlainFloats.parse(text, isSingle());
        ((LongVector) out).setDouble(row, Double.isNaN(plain) ? parse(text) : plain);
    }

    private double parse(Bytes text) {
        Bytes number = Ascii.trim(text);
        DecimalSyntax syntax = DecimalSyntax.of(number);
        if (syntax == null) {
            Decimal special = DecimalSyntax.special(number);
            if (special == null) {
                throw invalidSyntax(text);
            }
            return Numerics.toDouble(special);
        }
        double value;
        try {
            value = isSingle() ? Float.parseFloat(number.toString()) : Double.parseDouble(number.toString());
        } catch (NumberFormatException _) {
            throw invalidSyntax(text);
        }
        if (Double.isInfinite(value)
                || (value == 0 && !syntax.significantDigits().isEmpty())) {
            throw new SqlException(
                    NUMERIC_VALUE_OUT_OF_RANGE, "\"" + number + "\" is out of range for type " + displayName());
        }
        return value;
    }

    @Override
    public void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        int extraDigits = context.settings().get(FormatSettings.EXTRA_FLOAT_DIGITS);
        FloatPrinter.print(((LongVector) values).getDouble(row), isSingle(), extraDigits, out);
    }

    @Override
    public void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        double value = isSingle() ? Float.intBitsToFloat(reader.readInt()) : Double.longBitsToDouble(reader.readLong());
        reader.expectEnd();
        ((LongVector) out).setDouble(row, value);
    }

    @Override
    public void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        double value = ((LongVector) values).getDouble(row);
        if (isSingle()) {
            out.appendInt(Float.floatToIntBits((float) value));
        } else {
            out.appendLong(Double.doubleToLongBits(value));
        }
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return compare(((LongVector) left).getDouble(leftRow), ((LongVector) right).getDouble(rightRow));
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        Keys.writeDouble(((LongVector) values).getDouble(row), key);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        return PostgresHash.ofDouble(((LongVector) values).getDouble(row));
    }

    private boolean isSingle() {
        return length() == Float.BYTES;
    }
}
