package rubus.catalog.type.string;

import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.STRING_DATA_LENGTH_MISMATCH;
import static rubus.storage.error.SqlState.STRING_DATA_RIGHT_TRUNCATION;

import java.util.List;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// `bit` and `bit varying`, whose typmod is the number of bits, or the most.
public final class BitType extends BytesType {
    private static final int LONGEST_DECLARED = 83_886_080;

    private final boolean varying;

    public BitType(TypeName name, boolean varying) {
        super(name, Integer.BYTES);
        this.varying = varying;
    }

    @Override
    public int typmod(List<Integer> arguments) {
        if (arguments.size() != 1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid type modifier");
        }
        int length = arguments.getFirst();
        if (length < 1 || length > LONGEST_DECLARED) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    "length for type " + name()
                            + (length < 1 ? " must be at least 1" : " cannot exceed " + LONGEST_DECLARED));
        }
        return length;
    }

    /// A bare `bit` would mean `bit(1)`.
    @Override
    public String displayName(int typmod) {
        return typmod >= 0 ? displayName() + "(" + typmod + ")" : varying ? displayName() : "\"bit\"";
    }

    @Override
    public void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        ((BytesVector) out).set(outRow, fit(new BitString(((BytesVector) values).get(row)), typmod, explicit));
    }

    private Bytes fit(BitString value, int typmod, boolean explicit) {
        if (typmod < 0 || value.length() == typmod || (varying && value.length() < typmod)) {
            return value.bytes();
        }
        if (explicit) {
            return BitString.of(typmod, value::isSet).bytes();
        }
        throw varying
                ? new SqlException(STRING_DATA_RIGHT_TRUNCATION, "bit string too long for type " + displayName(typmod))
                : new SqlException(
                        STRING_DATA_LENGTH_MISMATCH,
                        "bit string length " + value.length() + " does not match type " + displayName(typmod));
    }

    /// Takes binary digits, perhaps after a `b`, or hexadecimal ones after an `x`.
    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        int prefix = text.length() == 0 ? 0 : Character.toLowerCase(text.at(0) & 0xFF);
        int width = prefix == 'x' ? 4 : 1;
        Bytes digits = prefix == 'x' || prefix == 'b' ? text.slice(1, text.length()) : text;
        BitString value = BitString.of((long) width * digits.length(), index -> {
            int digit = Character.digit(digits.at(index / width), 1 << width);
            if (digit < 0) {
                throw new SqlException(
                        INVALID_TEXT_REPRESENTATION,
                        "\"" + Utf8.prefix(digits.slice(index / width, digits.length()), 1) + "\" is not a valid "
                                + (width == 1 ? "binary" : "hexadecimal") + " digit");
            }
            return (digit >> (width - 1 - index % width) & 1) != 0;
        });
        return fit(value, typmod, false);
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        BitString bits = new BitString(value);
        for (int i = 0; i < bits.length(); i++) {
            out.appendByte(bits.isSet(i) ? '1' : '0');
        }
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        int length = reader.readInt();
        if (length < 0 || Math.ceilDiv(length, Byte.SIZE) != reader.remaining()) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "invalid length in external bit string");
        }
        Bytes packed = data.slice(Integer.BYTES, data.length());
        return fit(BitString.of(length, index -> BitString.isSet(packed, index)), typmod, false);
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.appendInt(new BitString(value).length());
        out.append(new BitString(value).packed());
    }

    @Override
    protected Bytes significant(Bytes value) {
        BytesBuilder key = new BytesBuilder();
        Keys.writeBytes(new BitString(value).packed(), key);
        Keys.writeInteger(new BitString(value).length(), key);
        return key.view();
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }
}
