package rubus.catalog.type.number;

import rubus.catalog.type.Ascii;
import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `bool`, held as 0 or 1.
public final class BooleanType extends LongType {
    public BooleanType(TypeName name) {
        super(name, StoredForm.SIGNED, 1);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        Bytes word = Ascii.trim(text);
        boolean yes = Ascii.isPrefixOf(word, "true")
                || Ascii.isPrefixOf(word, "yes")
                || Ascii.isPrefixOf(word, "on")
                || Ascii.isWord(word, "1");
        boolean no = Ascii.isPrefixOf(word, "false")
                || Ascii.isPrefixOf(word, "no")
                || Ascii.isPrefixOf(word, "off")
                || Ascii.isWord(word, "0");
        if (yes == no) {
            throw invalidSyntax(text);
        }
        return yes ? 1 : 0;
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        out.appendByte(value != 0 ? 't' : 'f');
    }

    @Override
    protected long received(long value, int typmod) {
        return value != 0 ? 1 : 0;
    }
}
