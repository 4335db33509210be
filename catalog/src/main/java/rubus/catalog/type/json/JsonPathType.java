package rubus.catalog.type.json;

import rubus.catalog.type.Ascii;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `jsonpath`, which is held as its canonical text.
public final class JsonPathType extends BytesType {
    public JsonPathType(TypeName name) {
        super(name, Integer.BYTES);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        if (Ascii.trim(text).length() == 0) {
            throw invalidSyntax(text);
        }
        return Bytes.of(JsonPath.from(text.toString()).toString());
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        return parse(JsonbType.versionedText(this, data), typmod, context);
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.appendByte(JsonbType.VERSION);
        out.append(value);
    }

    @Override
    public boolean isOrderable() {
        return false;
    }

    @Override
    public boolean hasEquality() {
        return false;
    }
}
