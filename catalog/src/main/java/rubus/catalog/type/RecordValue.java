package rubus.catalog.type;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// A view of a value of type `record`, which describes itself. It is its fields, one after another:
///
/// | size | field                                           |
/// |------|-------------------------------------------------|
/// | 4    | the OID of the field's type, in network order   |
/// | 4    | the length of what follows, or −1 for NULL      |
/// |      | the value's stored payload                      |
public record RecordValue(Bytes bytes) implements Encoded {
    public static RecordValue from(Bytes bytes) {
        return new RecordValue(bytes);
    }

    public static RecordValue of(List<AnyValue> fields) {
        BytesBuilder out = new BytesBuilder();
        for (AnyValue field : fields) {
            out.appendInt(field.type().oid());
            out.appendInt(-1);
            if (!field.isNull()) {
                int start = out.length();
                StoredValues.writePayload(field.type(), field.vector(), field.row(), out);
                out.setInt(start - Integer.BYTES, out.length() - start);
            }
        }
        return new RecordValue(out.view());
    }

    /// The fields, whose types are found by OID in `types`.
    public List<AnyValue> fields(IntFunction<@Nullable DataType> types) {
        List<AnyValue> fields = new ArrayList<>();
        BinaryReader reader = new BinaryReader(bytes);
        while (reader.remaining() > 0) {
            int oid = reader.readInt();
            DataType type = types.apply(oid);
            if (type == null) {
                throw SqlException.notSupported(
                        "this use of a record with a field of type " + Integer.toUnsignedString(oid));
            }
            Bytes payload = reader.readValue();
            Vector value = type.newVector();
            if (payload == null) {
                value.setNull(0);
            } else {
                StoredValues.readPayload(type, payload.array(), payload.offset(), payload.end(), value, 0);
            }
            fields.add(new AnyValue(type, value, 0));
        }
        return fields;
    }
}
