package rubus.catalog.type.string;

import java.util.Arrays;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;

/// `char(n)`: text padded with blanks, which are stored and printed but never compared.
public final class BpcharType extends VarcharType {
    public BpcharType(TypeName name) {
        super(name, "char");
    }

    public static Bytes withoutPadding(Bytes value) {
        int length = value.length();
        while (length > 0 && value.at(length - 1) == ' ') {
            length--;
        }
        return value.slice(0, length);
    }

    /// A bare `character` would be read back as `character(1)`.
    @Override
    public String displayName(int typmod) {
        return typmod < TYPMOD_OFFSET ? name() : super.displayName(typmod);
    }

    @Override
    Bytes fit(Bytes value, int typmod, boolean explicit) {
        Bytes kept = super.fit(value, typmod, explicit);
        int missing = typmod - TYPMOD_OFFSET - Utf8.length(kept);
        if (missing == 0) {
            return kept;
        }
        byte[] padded = new byte[kept.length() + missing];
        System.arraycopy(kept.array(), kept.offset(), padded, 0, kept.length());
        Arrays.fill(padded, kept.length(), padded.length, (byte) ' ');
        return Bytes.of(padded);
    }

    @Override
    protected Bytes significant(Bytes value) {
        return withoutPadding(value);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }
}
