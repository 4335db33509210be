package rubus.catalog.type.system;

import java.util.regex.Pattern;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `regclass` and its kin: an OID whose text form is the name of its object, or the number if there is no object.
public final class ObjectNameType extends OidType {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final String NO_OBJECT = "-";

    private final ObjectKind kind;

    public ObjectNameType(TypeName name, ObjectKind kind) {
        super(name);
        this.kind = kind;
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        String name = text.toString();
        if (NUMBER.matcher(name).matches()) {
            return super.parse(text, typmod, context);
        }
        return name.equals(NO_OBJECT) ? 0 : Integer.toUnsignedLong(context.objectOid(kind, name));
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        String name = value == 0 ? NO_OBJECT : context.objectName(kind, (int) value);
        out.append(name != null ? name : Long.toString(value));
    }

    @Override
    public boolean hasImmutableText() {
        return false;
    }
}
