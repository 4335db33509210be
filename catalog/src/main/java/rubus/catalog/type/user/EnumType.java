package rubus.catalog.type.user;

import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;

import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// An enum. A value is its label's rank, a number that orders as the labels do. Ranks are far apart, which leaves room
/// for the labels that are added later.
public final class EnumType extends DataType {
    /// Stored expressions give a label as this character and its OID, so that they survive RENAME VALUE.
    private static final String BY_OID = "\u001F";

    public EnumType(TypeName name) {
        super(name, StoredForm.SIGNED, Long.BYTES, Long.BYTES);
    }

    public TypeBody.Labels labels(TypeContext context) {
        return (TypeBody.Labels) context.body(oid());
    }

    @Override
    public DataType standIn() {
        return Types.INT8;
    }

    @Override
    public void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        TypeBody.Label label = labels(context).named(text);
        if (label == null && text.toString().startsWith(BY_OID)) {
            label = labels(context).inOrder().stream()
                    .filter(each -> text.toString().equals(BY_OID + Integer.toUnsignedString(each.oid())))
                    .findFirst()
                    .orElse(null);
        }
        if (label == null) {
            throw new SqlException(
                    INVALID_TEXT_REPRESENTATION, "invalid input value for enum " + this + ": \"" + text + "\"");
        }
        ((LongVector) out).set(row, label.rank());
    }

    @Override
    public void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        TypeBody.Label label = labels(context).ranked(((LongVector) values).get(row));
        if (label == null) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "invalid internal value for enum " + this);
        }
        out.append(context.namesObjects() ? label.text() : Bytes.of(BY_OID + Integer.toUnsignedString(label.oid())));
    }

    @Override
    public void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        Utf8.validate(data);
        parse(data, typmod, out, row, context);
    }

    @Override
    public void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        print(values, row, out, context);
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return Types.INT8.compare(left, leftRow, right, rightRow);
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        Types.INT8.writeKey(values, row, key);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.INTEGER;
    }

    @Override
    public int hash(Vector values, int row) {
        return Types.INT8.hash(values, row);
    }
}
