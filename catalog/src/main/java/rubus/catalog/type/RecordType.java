package rubus.catalog.type;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// The type of rows that have no name, and the base of those that have one. Records are ordered field by field, NULL
/// after every value.
public class RecordType extends BytesType {
    /// In a key, a NULL is this byte and a zero. The NULLs that end a record are together this byte and a one, so a
    /// value keeps its key when its type gains a field.
    private static final int KEY_NULL = 0xFF;

    private final IntFunction<@Nullable DataType> builtInTypes;
    private final List<RowField> described;

    /// Keys are made where there is no [TypeContext], so for them the types of fields come from `builtInTypes`.
    public RecordType(TypeName name, IntFunction<@Nullable DataType> builtInTypes) {
        this(name, builtInTypes, List.of());
    }

    private RecordType(TypeName name, IntFunction<@Nullable DataType> builtInTypes, List<RowField> described) {
        super(name, Long.BYTES);
        this.described = described;
        this.builtInTypes = builtInTypes;
    }

    protected RecordType(TypeName name, RecordType anonymous) {
        this(name, anonymous.builtInTypes);
    }

    /// The type under which a call that returns `record` is bound when the query lists its columns.
    public RecordType describedAs(List<RowField> columns) {
        return new RecordType(TypeName.of(oid(), name(), 0, category()), builtInTypes, List.copyOf(columns));
    }

    /// The fields that every value has; none for plain `record`.
    public List<RowField> fields(TypeContext context) {
        return described;
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        throw new SqlException(FEATURE_NOT_SUPPORTED, "input of anonymous composite types is not implemented");
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        return parse(data, typmod, context);
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        List<AnyValue> fields = RecordValue.from(value).fields(context);
        BytesBuilder text = new BytesBuilder();
        out.appendByte('(');
        for (int i = 0; i < fields.size(); i++) {
            if (i > 0) {
                out.appendByte(',');
            }
            if (!fields.get(i).isNull()) {
                text.clear();
                fields.get(i).print(text, context);
                if (Quoting.isNeeded(text.view(), '(', ')')) {
                    Quoting.append(text.view(), true, out);
                } else {
                    out.append(text.view());
                }
            }
        }
        out.appendByte(')');
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        List<AnyValue> fields = RecordValue.from(value).fields(context);
        out.appendInt(fields.size());
        for (AnyValue field : fields) {
            out.appendInt(field.type().oid());
            field.sendWithLength(out, context);
        }
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        List<AnyValue> lefts = fields(left, leftRow);
        List<AnyValue> rights = fields(right, rightRow);
        for (int i = 0; i < Math.min(lefts.size(), rights.size()); i++) {
            AnyValue one = lefts.get(i);
            AnyValue other = rights.get(i);
            if (one.type().oid() != other.type().oid()) {
                throw new SqlException(
                        DATATYPE_MISMATCH,
                        "cannot compare dissimilar column types " + one.type() + " and " + other.type()
                                + " at record column " + (i + 1));
            }
            int order = one.isNull() || other.isNull()
                    ? Boolean.compare(one.isNull(), other.isNull())
                    : one.compareWith(other);
            if (order != 0) {
                return order;
            }
        }
        if (isTyped(left, leftRow) && isTyped(right, rightRow)) {
            return Integer.compare(
                    withoutLastNulls(rights).size(), withoutLastNulls(lefts).size());
        }
        if (lefts.size() != rights.size()) {
            throw new SqlException(DATATYPE_MISMATCH, "cannot compare record types with different numbers of columns");
        }
        return 0;
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        key.appendByte(KEY_START);
        for (AnyValue field : withoutLastNulls(fields(values, row))) {
            if (field.isNull()) {
                key.appendByte(KEY_NULL);
                key.appendByte(0);
            } else {
                field.type().writeKey(field.vector(), field.row(), key);
            }
        }
        key.appendByte(KEY_NULL);
        key.appendByte(1);
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        int hash = 0;
        List<AnyValue> fields = fields(values, row);
        for (AnyValue field : isUserDefined() ? withoutLastNulls(fields) : fields) {
            hash = 31 * hash + (field.isNull() ? 0 : field.type().hash(field.vector(), field.row()));
        }
        return hash;
    }

    private List<AnyValue> fields(Vector values, int row) {
        return RecordValue.from(((BytesVector) values).get(row)).standIns(oid -> ArrayType.standIn(oid, builtInTypes));
    }

    private static boolean isTyped(Vector values, int row) {
        return RecordValue.from(((BytesVector) values).get(row)).isTyped();
    }

    private static List<AnyValue> withoutLastNulls(List<AnyValue> fields) {
        int count = fields.size();
        while (count > 0 && fields.get(count - 1).isNull()) {
            count--;
        }
        return fields.subList(0, count);
    }
}
