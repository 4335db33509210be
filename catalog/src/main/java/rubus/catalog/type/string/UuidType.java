package rubus.catalog.type.string;

import java.util.HexFormat;
import java.util.UUID;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `uuid`: sixteen bytes, which order as they are written.
public final class UuidType extends BytesType {
    public static final int LENGTH = 16;

    public UuidType(TypeName name) {
        super(name, StoredForm.FIXED, LENGTH, 1);
    }

    /// Takes 32 hexadecimal digits, perhaps in braces, with a hyphen after any group of four but the last.
    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        boolean braced = text.length() > 1 && text.at(0) == '{' && text.at(text.length() - 1) == '}';
        Bytes digits = braced ? text.slice(1, text.length() - 1) : text;
        byte[] value = new byte[LENGTH];
        int at = 0;
        for (int i = 0; i < LENGTH; i++) {
            at += i > 0 && i % 2 == 0 && at < digits.length() && digits.at(at) == '-' ? 1 : 0;
            if (at + 2 > digits.length()
                    || !HexFormat.isHexDigit(digits.at(at) & 0xFF)
                    || !HexFormat.isHexDigit(digits.at(at + 1) & 0xFF)) {
                throw invalidSyntax(text);
            }
            value[i] = (byte) (HexFormat.fromHexDigit(digits.at(at)) << 4 | HexFormat.fromHexDigit(digits.at(at + 1)));
            at += 2;
        }
        if (at < digits.length()) {
            throw invalidSyntax(text);
        }
        return Bytes.of(value);
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        BinaryReader halves = new BinaryReader(value);
        out.append(new UUID(halves.readLong(), halves.readLong()).toString());
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        reader.readLong();
        reader.readLong();
        reader.expectEnd();
        return data;
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }
}
