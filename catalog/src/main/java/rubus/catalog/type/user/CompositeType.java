package rubus.catalog.type.user;

import static rubus.storage.error.SqlState.CANNOT_COERCE;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// The row type of a table or view, or one made by `CREATE TYPE AS`.
public final class CompositeType extends RecordType {
    /// What stored SQL calls a field, so that it survives a rename: the OID of the relation and the column's number.
    public static final Pattern STORED_FIELD = Pattern.compile("pg_field (\\d{1,10}) (\\d{1,4})");

    public CompositeType(TypeName name) {
        super(name, (RecordType) Types.RECORD);
    }

    @Override
    public List<RowField> fields(TypeContext context) {
        return ((TypeBody.Fields) context.body(oid())).all();
    }

    /// The [stored name][#STORED_FIELD] of the field that has this name, or already has that one.
    public String storedName(String field, TypeContext context) {
        TypeBody.Fields fields = (TypeBody.Fields) context.body(oid());
        int place = fields.all().stream().map(RowField::name).toList().indexOf(currentName(field, context));
        return "pg_field " + Integer.toUnsignedString(fields.relation()) + " "
                + fields.numbers().get(place);
    }

    /// The name of the field behind a stored name. Any other name stays as it is.
    public String currentName(String written, TypeContext context) {
        Matcher stored = STORED_FIELD.matcher(written);
        TypeBody.Fields fields = (TypeBody.Fields) context.body(oid());
        int place = stored.matches() ? fields.numbers().indexOf(Integer.valueOf(stored.group(2))) : -1;
        return place < 0 ? written : fields.all().get(place).name();
    }

    /// A value with these fields. Those that have another type than is declared go through their text form.
    public RecordValue convert(List<AnyValue> given, TypeContext context) {
        List<RowField> declared = fields(context);
        requireWidth(given.size(), context);
        List<AnyValue> values = new ArrayList<>();
        for (AnyValue value : given) {
            SqlType type = declared.get(values.size()).type();
            boolean fits = value.type() == type.type() && !type.hasTypmod();
            values.add(
                    fits
                            ? value
                            : AnyValue.input(type, value.isNull() ? null : Bytes.of(value.format(context)), context));
        }
        return RecordValue.of(this, values);
    }

    /// Fails unless a record of so many fields can be cast to this type.
    public void requireWidth(int count, TypeContext context) {
        int width = fields(context).size();
        if (count != width) {
            throw new SqlException(CANNOT_COERCE, "cannot cast type record to " + this)
                    .detail("Input has too " + (count < width ? "few" : "many") + " columns.");
        }
    }

    @Override
    public DataType standIn() {
        return Types.RECORD;
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        List<RowField> declared = fields(context);
        RecordReader reader = new RecordReader(text);
        List<AnyValue> values = new ArrayList<>();
        for (RowField field : declared) {
            values.add(AnyValue.input(field.type(), reader.field(values.isEmpty()), context));
        }
        reader.finish();
        return RecordValue.of(this, values).bytes();
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        List<RowField> declared = fields(context);
        BinaryReader reader = new BinaryReader(data);
        int count = reader.readInt();
        if (count != declared.size()) {
            throw new SqlException(
                    DATATYPE_MISMATCH, "wrong number of columns: " + count + ", expected " + declared.size());
        }
        List<AnyValue> values = new ArrayList<>();
        for (RowField field : declared) {
            DataType type = field.type().type();
            int oid = reader.readInt();
            // A user's type has another OID in the database that the data came from.
            if (oid != type.oid() && !isUserDefined(oid) && !type.isUserDefined()) {
                throw new SqlException(
                        DATATYPE_MISMATCH,
                        "binary data has type %d (%s) instead of expected %d (%s) in record column %d"
                                .formatted(
                                        oid,
                                        Objects.toString(context.type(oid), "???"),
                                        type.oid(),
                                        type,
                                        values.size() + 1));
            }
            Bytes sent = reader.readValue();
            Vector value = type.newVector();
            if (sent == null) {
                type.acceptNull(value, 0, context);
            } else {
                type.receive(sent, field.type().typmod(), value, 0, context);
            }
            values.add(new AnyValue(type, value, 0));
        }
        reader.expectEnd();
        return RecordValue.of(this, values).bytes();
    }
}
