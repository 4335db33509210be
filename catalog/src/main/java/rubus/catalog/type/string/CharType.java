package rubus.catalog.type.string;

import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `"char"`: one byte, held as a number from 0 to 255. Zero prints as nothing, and a byte outside ASCII in octal.
public final class CharType extends LongType {
    public CharType(TypeName name) {
        super(name, StoredForm.UNSIGNED, 1);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        if (text.length() == OctalEscape.LENGTH && OctalEscape.isAt(text, 0)) {
            return OctalEscape.read(text, 0);
        }
        return text.length() == 0 ? 0 : Byte.toUnsignedLong(text.at(0));
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        if (value > Byte.MAX_VALUE) {
            OctalEscape.append((int) value, out);
        } else if (value != 0) {
            out.appendByte((int) value);
        }
    }
}
