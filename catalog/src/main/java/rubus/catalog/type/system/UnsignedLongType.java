package rubus.catalog.type.system;

import rubus.catalog.type.Ascii;
import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.KeyForm;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `xid8`, and the base of `pg_lsn`: an unsigned 64-bit number.
public class UnsignedLongType extends LongType {
    public UnsignedLongType(TypeName name) {
        super(name, StoredForm.SIGNED, Long.BYTES);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        try {
            return Long.parseUnsignedLong(Ascii.trim(text).toString());
        } catch (NumberFormatException _) {
            throw invalidSyntax(text);
        }
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        out.append(Long.toUnsignedString(value));
    }

    @Override
    protected final long rank(long value) {
        return value ^ Long.MIN_VALUE;
    }

    @Override
    public final KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }
}
