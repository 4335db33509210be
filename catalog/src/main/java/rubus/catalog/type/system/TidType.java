package rubus.catalog.type.system;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.KeyForm;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// `tid`: a row's address. The segment that a [Tid] may carry is neither printed, stored, sorted by nor hashed.
public final class TidType extends LongType {
    private static final int LENGTH = 6;
    private static final Pattern ADDRESS = Pattern.compile("\\s*\\(\\s*([-+]?[0-9]{1,10}),\\s*\\+?([0-9]{1,5})\\)\\s*");

    public TidType(TypeName name) {
        super(name, StoredForm.TID, LENGTH);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        Matcher address = ADDRESS.matcher(text.toString());
        if (address.matches()) {
            long block = Long.parseLong(address.group(1));
            int item = Integer.parseInt(address.group(2));
            if (block >= Integer.MIN_VALUE && block < 1L << Integer.SIZE && item < 1 << Short.SIZE) {
                return Tid.of((int) block, item);
            }
        }
        throw invalidSyntax(text);
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        out.appendByte('(');
        Ascii.appendInteger(Integer.toUnsignedLong(Tid.block(value)), out);
        out.appendByte(',');
        Ascii.appendInteger(Tid.item(value), out);
        out.appendByte(')');
    }

    @Override
    protected long rank(long value) {
        return Tid.withoutSegment(value);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        byte[] stored = new byte[LENGTH];
        StoredValues.setTid(stored, 0, ((LongVector) values).get(row));
        return PostgresHash.ofBytes(Bytes.of(stored));
    }
}
