package rubus.catalog.type;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// A view of a record or of a value of a composite type. It describes itself, with integers in network order:
///
/// | size | field                                                                                     |
/// |------|-------------------------------------------------------------------------------------------|
/// | 4    | the OID of the composite type; or else minus the length of the names that follow, if any  |
/// |      | the names of the fields, each ended by a zero byte                                        |
///
/// and then for each field
///
/// | size | field                                                                   |
/// |------|-------------------------------------------------------------------------|
/// | 4    | the OID of the field's type                                             |
/// | 4    | only for a user's type, the OID of its [stand-in][DataType#standIn]     |
/// | 4    | the length of what follows, or −1 for NULL                              |
/// |      | the value's stored payload                                              |
///
/// A stored value lacks the fields that have been added to its type since. They read as NULL.
public record RecordValue(Bytes bytes) implements Encoded {
    private static final int UNNAMED = 0;

    public static RecordValue from(Bytes bytes) {
        return new RecordValue(bytes);
    }

    /// A record whose fields are called `f1`, `f2` and so on.
    public static RecordValue of(List<AnyValue> fields) {
        return build(UNNAMED, Bytes.EMPTY, fields);
    }

    /// A value of a composite type, or of `record`.
    public static RecordValue of(DataType type, List<AnyValue> fields) {
        return build(type.isUserDefined() ? type.baseType().oid() : UNNAMED, Bytes.EMPTY, fields);
    }

    public static RecordValue named(List<String> names, List<AnyValue> fields) {
        return named(encodeNames(names), fields);
    }

    /// A record with names that come from [#encodeNames].
    public static RecordValue named(Bytes names, List<AnyValue> fields) {
        return build(-names.length(), names, fields);
    }

    public static Bytes encodeNames(List<String> names) {
        return Bytes.of(names.stream().map(name -> name + '\0').collect(Collectors.joining()));
    }

    private static RecordValue build(int head, Bytes names, List<AnyValue> fields) {
        BytesBuilder out = new BytesBuilder();
        out.appendInt(head);
        out.append(names);
        for (AnyValue field : fields) {
            out.appendInt(field.type().oid());
            if (field.type().isUserDefined()) {
                out.appendInt(field.type().standIn().oid());
            }
            out.appendInt(-1);
            if (!field.isNull()) {
                int start = out.length();
                StoredValues.writePayload(field.type(), field.vector(), field.row(), out);
                out.setInt(start - Integer.BYTES, out.length() - start);
            }
        }
        return new RecordValue(out.view());
    }

    /// Whether the value has a composite type.
    public boolean isTyped() {
        return head() > 0;
    }

    public List<AnyValue> fields(TypeContext context) {
        List<AnyValue> fields = read(context::type, false, Integer.MAX_VALUE);
        if (isTyped()) {
            List<RowField> declared = declaredFields(context);
            while (fields.size() < declared.size()) {
                fields.add(AnyValue.of(declared.get(fields.size()).type().type(), null));
            }
        }
        return fields;
    }

    /// The field at a position counted from 0; null if the value does not have so many.
    public @Nullable AnyValue field(int position, TypeContext context) {
        List<AnyValue> found = read(context::type, false, position);
        return found.isEmpty() ? null : found.getFirst();
    }

    public List<String> names(TypeContext context) {
        int head = head();
        if (head > 0) {
            List<RowField> declared = declaredFields(context);
            List<String> names = new ArrayList<>(declared.size());
            declared.forEach(field -> names.add(field.name()));
            return names;
        }
        if (head < 0) {
            return List.of(bytes.slice(Integer.BYTES, Integer.BYTES - head - 1)
                    .toString()
                    .split("\0", -1));
        }
        return IntStream.rangeClosed(1, fields(context).size())
                .mapToObj(number -> "f" + number)
                .toList();
    }

    /// The fields under the types that stand in for theirs, which are found by OID in `builtInTypes`.
    List<AnyValue> standIns(IntFunction<@Nullable DataType> builtInTypes) {
        return read(builtInTypes, true, Integer.MAX_VALUE);
    }

    private int head() {
        return new BinaryReader(bytes).readInt();
    }

    private List<RowField> declaredFields(TypeContext context) {
        return ((TypeBody.Fields) context.body(head())).all();
    }

    /// @param only the position of the one field to read, or the greatest integer for all
    private List<AnyValue> read(IntFunction<@Nullable DataType> types, boolean standIns, int only) {
        List<AnyValue> fields = new ArrayList<>();
        BinaryReader reader = new BinaryReader(bytes.slice(Integer.BYTES - Math.min(head(), 0), bytes.length()));
        for (int position = 0; reader.remaining() > 0 && position <= only; position++) {
            int oid = reader.readInt();
            int standIn = DataType.isUserDefined(oid) ? reader.readInt() : oid;
            Bytes payload = reader.readValue();
            if (only == Integer.MAX_VALUE || position == only) {
                fields.add(value(types, standIns ? standIn : oid, payload));
            }
        }
        return fields;
    }

    private static AnyValue value(IntFunction<@Nullable DataType> types, int oid, @Nullable Bytes payload) {
        DataType type = types.apply(oid);
        if (type == null) {
            throw SqlException.notSupported(
                    "this use of a record with a field of type " + Integer.toUnsignedString(oid));
        }
        Vector value = type.newVector();
        if (payload == null) {
            value.setNull(0);
        } else {
            StoredValues.readPayload(type, payload.array(), payload.offset(), payload.end(), value, 0);
        }
        return new AnyValue(type, value, 0);
    }
}
