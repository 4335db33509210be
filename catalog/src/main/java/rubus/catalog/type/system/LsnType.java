package rubus.catalog.type.system;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `pg_lsn`: a position in the write-ahead log, written as its two halves in hexadecimal.
public final class LsnType extends UnsignedLongType {
    private static final Pattern HALVES = Pattern.compile("(\\p{XDigit}{1,8})/(\\p{XDigit}{1,8})");

    public LsnType(TypeName name) {
        super(name);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        Matcher halves = HALVES.matcher(text.toString());
        if (!halves.matches()) {
            throw invalidSyntax(text);
        }
        return Long.parseLong(halves.group(1), 16) << Integer.SIZE | Long.parseLong(halves.group(2), 16);
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        out.append("%X/%X".formatted((int) (value >>> Integer.SIZE), (int) value));
    }
}
