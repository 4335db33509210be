package rubus.catalog.type.network;

import java.util.HexFormat;
import java.util.regex.Pattern;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `macaddr`: six bytes.
public final class MacAddressType extends BytesType {
    private static final int LENGTH = 6;
    private static final Pattern IN_BYTES =
            Pattern.compile("\\p{XDigit}{1,2}([:-])\\p{XDigit}{1,2}(\\1\\p{XDigit}{1,2}){4}");
    private static final Pattern IN_GROUPS =
            Pattern.compile("\\p{XDigit}{6}[:-]?\\p{XDigit}{6}|\\p{XDigit}{4}([.-])\\p{XDigit}{4}\\1\\p{XDigit}{4}");

    public MacAddressType(TypeName name) {
        super(name, StoredForm.FIXED, LENGTH, Integer.BYTES);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        String written = Ascii.trim(text).toString();
        if (!IN_BYTES.matcher(written).matches() && !IN_GROUPS.matcher(written).matches()) {
            throw invalidSyntax(text);
        }
        return Bytes.of(
                HexFormat.of().parseHex(written.replaceAll("\\b\\w\\b", "0$0").replaceAll("\\W", "")));
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(HexFormat.ofDelimiter(":").formatHex(value.toArray()));
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        reader.readUnsigned(LENGTH);
        reader.expectEnd();
        return data;
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }
}
