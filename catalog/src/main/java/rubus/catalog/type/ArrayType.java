package rubus.catalog.type;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// The type of arrays of some element type. A typmod applies to the elements.
///
/// Arrays are ordered by their elements, NULL after every value, and then by their shapes. The binary form is the
/// number of dimensions, a flag for NULLs, the element type's OID, each dimension's length and lower bound, and each
/// element behind its length.
public class ArrayType extends BytesType {
    private static final int NESTING = 1 << 16;

    private final DataType element;

    protected ArrayType(TypeName name, DataType element) {
        super(name, Math.max(Integer.BYTES, element.alignment()));
        this.element = element;
    }

    static TypeName nameFor(TypeName element) {
        TypeCategory category = element.name().equals("record") ? TypeCategory.PSEUDO : TypeCategory.ARRAY;
        return TypeName.of(element.arrayOid(), "_" + element.name(), 0, category)
                .displayedAs(element.displayName() + "[]");
    }

    @Override
    public final DataType elementType() {
        return element;
    }

    /// An array of one dimension, from objects that [JavaValues] knows.
    public final ArrayValue valueOf(List<?> elements) {
        ArrayBuilder array = new ArrayBuilder(element);
        elements.forEach(array::addObject);
        return array.build(ArrayShape.of(firstSubscript(), elements.size()));
    }

    @Override
    public final DataType standIn() {
        if (!isUserDefined()) {
            return this;
        }
        DataType inner = element.standIn();
        return Objects.requireNonNullElseGet(inner.arrayType(), () -> nesting(inner));
    }

    /// The stand-in with an OID, which is that of a built-in type unless it has a multiple of [#NESTING] added.
    static @Nullable DataType standIn(int oid, IntFunction<@Nullable DataType> builtInTypes) {
        return oid < NESTING ? builtInTypes.apply(oid) : nesting(requireNonNull(standIn(oid - NESTING, builtInTypes)));
    }

    /// Stands in for the arrays of a domain over an array, which no built-in type is like.
    private static DataType nesting(DataType inner) {
        return new ArrayType(TypeName.of(inner.oid() + NESTING, inner.name() + "[]", 0, TypeCategory.ARRAY), inner);
    }

    protected int firstSubscript() {
        return 1;
    }

    @Override
    public final String displayName(int typmod) {
        return element.arrayType() == this ? element.displayName(typmod) + "[]" : displayName();
    }

    @Override
    public final int typmod(List<Integer> arguments) {
        return element.typmod(arguments);
    }

    @Override
    public final void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        ArrayValue array = array(values, row);
        Vector elements = array.elements();
        Vector fitted = element.newVector();
        int size = array.size();
        fitted.reset(size);
        for (int i = 0; i < size; i++) {
            if (elements.isNull(i)) {
                fitted.setNull(i);
            } else {
                element.fit(elements, i, typmod, explicit, fitted, i);
            }
        }
        ((BytesVector) out)
                .set(outRow, ArrayValue.of(element, fitted, array.shape()).bytes());
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        return new ArrayParser(text, element, typmod, context).parse().bytes();
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        new ArrayPrinter(new ArrayValue(element, value), out, context).print();
    }

    @Override
    protected final Bytes receive(Bytes data, int typmod, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        int rank = reader.readInt();
        if (rank < 0) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "invalid number of dimensions: " + rank);
        }
        ArrayShape.checkRank(rank);
        if ((reader.readInt() & ~1) != 0) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "invalid array flags");
        }
        checkElementOid(reader.readInt(), context);
        List<ArrayShape.Dimension> dimensions = new ArrayList<>();
        for (int i = 0; i < rank; i++) {
            int length = reader.readInt();
            dimensions.add(new ArrayShape.Dimension(reader.readInt(), length));
        }
        ArrayShape shape = new ArrayShape(dimensions);
        ArrayBuilder array = new ArrayBuilder(element);
        for (int left = shape.size(); left > 0; left--) {
            Bytes value = reader.readValue();
            if (value == null) {
                array.addNull(context);
            } else {
                array.addBinary(value, typmod, context);
            }
        }
        reader.expectEnd();
        return array.build(shape).bytes();
    }

    private void checkElementOid(int oid, TypeContext context) {
        // A user's type has another OID in the database that the data came from.
        if (oid != element.oid() && !(isUserDefined(oid) && element.isUserDefined())) {
            DataType sent = context.type(oid);
            throw new SqlException(
                    DATATYPE_MISMATCH,
                    "binary data has array element type " + Integer.toUnsignedString(oid) + " ("
                            + (sent == null ? "???" : sent) + ") instead of expected " + element.oid() + " (" + element
                            + ")");
        }
    }

    @Override
    protected final void send(Bytes value, BytesBuilder out, TypeContext context) {
        ArrayValue array = new ArrayValue(element, value);
        ArrayShape shape = array.shape();
        Vector elements = array.elements();
        out.appendInt(shape.rank());
        out.appendInt(elements.mayHaveNulls() ? 1 : 0);
        out.appendInt(element.oid());
        for (ArrayShape.Dimension dimension : shape.dimensions()) {
            out.appendInt(dimension.length());
            out.appendInt(dimension.lowerBound());
        }
        for (int i = 0, size = shape.size(); i < size; i++) {
            new AnyValue(element, elements, i).sendWithLength(out, context);
        }
    }

    @Override
    public final int compare(Vector left, int leftRow, Vector right, int rightRow) {
        BytesBuilder leftKey = new BytesBuilder();
        BytesBuilder rightKey = new BytesBuilder();
        writeKey(left, leftRow, leftKey);
        writeKey(right, rightRow, rightKey);
        return leftKey.view().compareTo(rightKey.view());
    }

    @Override
    public final void writeKey(Vector values, int row, BytesBuilder key) {
        ArrayValue array = array(values, row);
        ArrayShape shape = array.shape();
        Vector elements = array.elements();
        KeyColumn part = KeyColumn.ascending(0, element);
        key.appendByte(KEY_START);
        for (int i = 0, size = shape.size(); i < size; i++) {
            part.write(elements, i, key);
        }
        key.appendByte(KEY_END);
        Keys.writeInteger(shape.rank(), key);
        shape.dimensions().forEach(dimension -> Keys.writeInteger(dimension.length(), key));
        shape.dimensions().forEach(dimension -> Keys.writeInteger(dimension.lowerBound(), key));
    }

    @Override
    public final KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public final int hash(Vector values, int row) {
        Vector elements = element.newVector();
        int size = array(values, row).readElements(elements);
        int hash = 1;
        for (int i = 0; i < size; i++) {
            hash = 31 * hash + (elements.isNull(i) ? 0 : element.hash(elements, i));
        }
        return hash;
    }

    @Override
    public final boolean isOrderable() {
        return element.isOrderable();
    }

    @Override
    public final boolean hasEquality() {
        return element.hasEquality();
    }

    private ArrayValue array(Vector values, int row) {
        return new ArrayValue(element, ((BytesVector) values).get(row));
    }
}
