package rubus.catalog.type;

import java.util.List;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.Vector;

/// A view of an array, which is laid out as PostgreSQL stores it. Offsets count the length header, which a vector does
/// not hold.
///
/// | offset | size   | field                                                                   |
/// |--------|--------|-------------------------------------------------------------------------|
/// | 4      | 4      | the number of dimensions                                                |
/// | 8      | 4      | the offset of the elements, or 0 if there is no bitmap                  |
/// | 12     | 4      | the OID of the element type                                             |
/// | 16     | 4 each | the dimensions' lengths, and then their lower bounds                    |
/// |        |        | if any element is NULL, a bitmap of those that are not                  |
/// |        |        | from a multiple of 8, the elements that are not NULL, each aligned      |
public record ArrayValue(DataType elementType, Bytes bytes) implements Encoded {
    static final long NO_SUBSCRIPT = Long.MAX_VALUE;

    private static final int HEADER = LengthHeader.LONG_BYTES;
    private static final int RANK = 4;
    private static final int DATA_OFFSET = 8;
    private static final int ELEMENT_OID = 12;
    private static final int DIMENSIONS = 16;

    /// An array of the first `shape.size()` rows of `elements`, the last subscript varying fastest.
    public static ArrayValue of(DataType elementType, Vector elements, ArrayShape shape) {
        int size = shape.size();
        boolean hasNulls = false;
        for (int row = 0; row < size && elements.mayHaveNulls() && !hasNulls; row++) {
            hasNulls = elements.isNull(row);
        }
        BytesBuilder out = begin(elementType, shape, hasNulls);
        for (int row = 0; row < size; row++) {
            append(elementType, elements, row, out, row);
        }
        return finish(elementType, out);
    }

    /// This array with one element set. It needs memory only for the result, in which a NULL is one bit.
    ///
    /// @param shape that of the result, whose other new elements are NULL
    /// @param shift the position in the result of this array's first element
    public ArrayValue with(int target, AnyValue value, ArrayShape shape, int shift) {
        int size = size();
        boolean grows = target < shift || target >= shift + size;
        boolean hasNulls = value.isNull() || shape.size() > size + (grows ? 1 : 0);
        for (int position = 0; position < size && !hasNulls; position++) {
            hasNulls = isNull(position) && shift + position != target;
        }
        BytesBuilder out = begin(elementType, shape, hasNulls);
        Vector kept = elementType.newVector();
        int at = firstElement();
        for (int position = 0, end = shape.size(); position < end; position++) {
            boolean present = position >= shift && position < shift + size && !isNull(position - shift);
            if (present) {
                kept.reset(1);
                at = StoredValues.read(elementType, bytes.array(), base(), at, kept, 0);
            }
            if (position == target) {
                append(elementType, value.vector(), value.row(), out, position);
            } else if (present) {
                append(elementType, kept, 0, out, position);
            }
        }
        return finish(elementType, out);
    }

    private static BytesBuilder begin(DataType elementType, ArrayShape shape, boolean hasNulls) {
        int size = shape.size();
        int bitmap = bitmapOffset(shape.rank());
        int data = StoredValues.align(bitmap + (hasNulls ? Math.ceilDiv(size, Byte.SIZE) : 0), Long.BYTES);
        BytesBuilder out = new BytesBuilder();
        out.extend(data);
        LittleEndian.setInt(out.array(), RANK, shape.rank());
        LittleEndian.setInt(out.array(), DATA_OFFSET, hasNulls ? data : 0);
        LittleEndian.setInt(out.array(), ELEMENT_OID, elementType.oid());
        for (int i = 0; i < shape.rank(); i++) {
            LittleEndian.setInt(
                    out.array(),
                    DIMENSIONS + Integer.BYTES * i,
                    shape.dimension(i).length());
            LittleEndian.setInt(
                    out.array(),
                    DIMENSIONS + Integer.BYTES * (shape.rank() + i),
                    shape.dimension(i).lowerBound());
        }
        return out;
    }

    private static void append(DataType elementType, Vector values, int row, BytesBuilder out, int position) {
        if (values.isNull(row)) {
            return;
        }
        StoredValues.writeAligned(elementType, values, row, out, 0);
        byte[] array = out.array();
        if (LittleEndian.getInt(array, DATA_OFFSET) != 0) {
            int bitmap = bitmapOffset(LittleEndian.getInt(array, RANK));
            array[bitmap + position / Byte.SIZE] |= (byte) (1 << (position % Byte.SIZE));
        }
    }

    private static ArrayValue finish(DataType elementType, BytesBuilder out) {
        StoredValues.pad(out, 0, elementType.alignment());
        return new ArrayValue(elementType, out.view().slice(HEADER, out.length()));
    }

    /// The OID of the element type that an array names.
    public static int elementOid(Bytes array) {
        return LittleEndian.getInt(array.array(), array.offset() - HEADER + ELEMENT_OID);
    }

    public ArrayShape shape() {
        int rank = intAt(RANK);
        ArrayShape.Dimension[] dimensions = new ArrayShape.Dimension[rank];
        for (int i = 0; i < rank; i++) {
            dimensions[i] = new ArrayShape.Dimension(
                    intAt(DIMENSIONS + Integer.BYTES * (rank + i)), intAt(DIMENSIONS + Integer.BYTES * i));
        }
        return new ArrayShape(List.of(dimensions));
    }

    /// The number of elements.
    public int size() {
        int rank = intAt(RANK);
        int size = rank == 0 ? 0 : 1;
        for (int i = 0; i < rank; i++) {
            size *= intAt(DIMENSIONS + Integer.BYTES * i);
        }
        return size;
    }

    /// The elements, in the first [#size] rows of a new vector.
    public Vector elements() {
        Vector elements = elementType.newVector();
        readElements(elements);
        return elements;
    }

    /// Like [#elements], but resets and fills `out`. Returns the number of elements.
    public int readElements(Vector out) {
        int size = size();
        out.reset(size);
        int at = firstElement();
        for (int position = 0; position < size; position++) {
            if (isNull(position)) {
                out.setNull(position);
            } else {
                at = StoredValues.read(elementType, bytes.array(), base(), at, out, position);
            }
        }
        return size;
    }

    /// The element at a position counted from 0, whatever the bounds.
    public AnyValue element(int position) {
        Vector value = elementType.newVector();
        read(position, locate(position), value);
        return new AnyValue(elementType, value, 0);
    }

    /// The position of the element with these subscripts, or −1 if there is none.
    public int position(int[] subscripts) {
        int rank = intAt(RANK);
        if (subscripts.length != rank) {
            return -1;
        }
        int position = 0;
        for (int i = 0; i < rank; i++) {
            int length = intAt(DIMENSIONS + Integer.BYTES * i);
            long index = (long) subscripts[i] - intAt(DIMENSIONS + Integer.BYTES * (rank + i));
            if (index < 0 || index >= length) {
                return -1;
            }
            position = position * length + (int) index;
        }
        return position;
    }

    /// The subscript after the last, if the array has one dimension and room for another element; else [#NO_SUBSCRIPT].
    long nextSubscript() {
        long next = intAt(RANK) == 1 ? (long) intAt(DIMENSIONS + Integer.BYTES) + intAt(DIMENSIONS) : NO_SUBSCRIPT;
        return next < Integer.MAX_VALUE && size() < ArrayShape.MAX_ELEMENTS ? next : NO_SUBSCRIPT;
    }

    /// Counts one more element in the only dimension, in the bytes themselves.
    void lengthen() {
        LittleEndian.setInt(bytes.array(), base() + DIMENSIONS, intAt(DIMENSIONS) + 1);
    }

    boolean hasBitmap() {
        return intAt(DATA_OFFSET) != 0;
    }

    /// Whether an element's place follows from its position.
    boolean isRegular() {
        return !hasBitmap() && elementType.length() != DataType.VARIABLE_LENGTH;
    }

    /// Where the next element begins, given where the one at a position does.
    int skip(int position, int at) {
        return isNull(position)
                ? at
                : base()
                        + StoredValues.align(
                                StoredValues.end(elementType, bytes.array(), at) - base(), elementType.alignment());
    }

    /// Sets the first row of `out` to the element that begins at `at`.
    void read(int position, int at, Vector out) {
        if (isNull(position)) {
            out.setNull(0);
        } else {
            StoredValues.read(elementType, bytes.array(), base(), at, out, 0);
        }
    }

    int locate(int position) {
        int at = firstElement();
        if (isRegular()) {
            return at + position * StoredValues.align(elementType.length(), elementType.alignment());
        }
        for (int earlier = 0; earlier < position; earlier++) {
            at = skip(earlier, at);
        }
        return at;
    }

    private boolean isNull(int position) {
        if (intAt(DATA_OFFSET) == 0) {
            return false;
        }
        int bits = bytes.array()[base() + bitmapOffset(intAt(RANK)) + position / Byte.SIZE];
        return (bits & (1 << (position % Byte.SIZE))) == 0;
    }

    private int firstElement() {
        int offset = intAt(DATA_OFFSET);
        return base() + (offset != 0 ? offset : bitmapOffset(intAt(RANK)));
    }

    private static int bitmapOffset(int rank) {
        return DIMENSIONS + 2 * Integer.BYTES * rank;
    }

    private int intAt(int offset) {
        return LittleEndian.getInt(bytes.array(), base() + offset);
    }

    /// Where the length header would be.
    private int base() {
        return bytes.offset() - HEADER;
    }
}
