package rubus.catalog.type.json;

import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;

import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `jsonb`. Its binary form is a version byte and then the text.
public final class JsonbType extends BytesType {
    static final int VERSION = 1;

    /// As in PostgreSQL, an empty array that is a whole value sorts before everything else.
    private static final Bytes EMPTY_ARRAY_KEY = Bytes.of(new byte[] {1});

    public JsonbType(TypeName name) {
        super(name, Integer.BYTES);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        return Jsonb.parse(text).bytes();
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        new Jsonb(value).print(out);
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        return parse(versionedText(this, data), typmod, context);
    }

    /// The text behind the version byte of a binary form.
    static Bytes versionedText(DataType type, Bytes data) {
        long version = new BinaryReader(data).readUnsigned(1);
        if (version != VERSION) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "unsupported " + type + " version number " + version);
        }
        Bytes text = data.slice(1, data.length());
        Utf8.validate(text);
        return text;
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.appendByte(VERSION);
        print(value, out, context);
    }

    @Override
    protected Bytes significant(Bytes value) {
        Jsonb tree = new Jsonb(value);
        return tree.kind() == JsonKind.ARRAY && tree.size() == 0 ? EMPTY_ARRAY_KEY : tree.key();
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }
}
