package rubus.catalog.type.json;

import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.string.TextType;
import rubus.storage.vector.Bytes;

/// `json`, which is text that has been found valid. It has neither order nor equality.
public final class JsonType extends TextType {
    public JsonType(TypeName name) {
        super(name);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        JsonParsing.validate(text);
        return text;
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
