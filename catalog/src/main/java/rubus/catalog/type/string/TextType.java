package rubus.catalog.type.string;

import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `text`, and the base of the types that differ from it only in how they limit a value's length.
public class TextType extends BytesType {
    public TextType(TypeName name) {
        super(name, Integer.BYTES);
    }

    TextType(TypeName name, StoredForm storedForm, int length, int alignment) {
        super(name, storedForm, length, alignment);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        return text;
    }

    @Override
    protected final void print(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }

    @Override
    protected final Bytes receive(Bytes data, int typmod, TypeContext context) {
        Utf8.validate(data);
        return parse(data, typmod, context);
    }

    @Override
    protected final void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }
}
