package rubus.catalog.type.string;

import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;

/// `name`: an identifier, cut to 63 bytes and stored in 64.
public final class NameType extends TextType {
    public static final int LONGEST = 63;

    public NameType(TypeName name) {
        super(name, StoredForm.PADDED, LONGEST + 1, 1);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        return Utf8.clip(text, LONGEST);
    }
}
