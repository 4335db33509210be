package rubus.executor.function.generic;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.IntrinsicFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Array constructors, subscripts and slices.
public final class ArraySyntax {
    private ArraySyntax() {}

    @IntrinsicFunction(Intrinsic.ARRAY)
    static ArrayValue construct(CallSite site, AnyValue[] items) {
        DataType elementType = requireNonNull(site.resultType().elementType());
        ArrayBuilder array = new ArrayBuilder(elementType);
        if (items.length == 0 || items[0].type() != site.resultType()) {
            for (AnyValue item : items) {
                array.add(item);
            }
            return array.build();
        }
        ArrayShape shape = null;
        for (AnyValue item : items) {
            ArrayValue inner = item.isNull()
                    ? new ArrayBuilder(elementType).build()
                    : new ArrayValue(elementType, ((BytesVector) item.vector()).get(item.row()));
            if (shape != null && !shape.equals(inner.shape())) {
                throw new SqlException(
                        ARRAY_ELEMENT_ERROR,
                        "multidimensional arrays must have array expressions with matching dimensions");
            }
            shape = inner.shape();
            array.addAll(inner);
        }
        return array.build(requireNonNull(shape).stacked(items.length));
    }

    @IntrinsicFunction(Intrinsic.SUBSCRIPT)
    static @Nullable AnyValue subscript(ArrayValue array, AnyValue[] subscripts) {
        int[] indexes = integers(subscripts);
        int position = indexes == null ? -1 : array.position(indexes);
        return position < 0 ? null : array.element(position);
    }

    @IntrinsicFunction(Intrinsic.SLICE)
    static @Nullable ArrayValue slice(ArrayValue array, AnyValue[] bounds) {
        int[] limits = integers(bounds);
        if (limits == null) {
            return null;
        }
        ArrayShape shape = array.shape();
        ArrayBuilder slice = new ArrayBuilder(array.elementType());
        if (limits.length > 2 * shape.rank()) {
            return slice.build();
        }
        int[] first = new int[shape.rank()];
        List<ArrayShape.Dimension> kept = new ArrayList<>();
        for (int i = 0; i < first.length; i++) {
            ArrayShape.Dimension whole = shape.dimension(i);
            boolean limited = 2 * i < limits.length;
            first[i] = limited ? Math.max(limits[2 * i], whole.lowerBound()) : whole.lowerBound();
            int last = limited ? Math.min(limits[2 * i + 1], whole.upperBound()) : whole.upperBound();
            kept.add(new ArrayShape.Dimension(1, last < first[i] ? 0 : last - first[i] + 1));
        }
        ArrayShape result = new ArrayShape(kept);
        Vector elements = array.elements();
        for (int n = 0, size = result.size(); n < size; n++) {
            slice.add(elements, position(shape, indexesOf(n, first, result)));
        }
        return slice.build(result);
    }

    /// The subscripts of an element of a slice that begins at `first`.
    private static int[] indexesOf(int element, int[] first, ArrayShape slice) {
        int[] indexes = new int[first.length];
        int rest = element;
        for (int i = first.length - 1; i >= 0; i--) {
            indexes[i] = first[i] + rest % slice.dimension(i).length();
            rest /= slice.dimension(i).length();
        }
        return indexes;
    }

    /// The slice takes the first elements of the value, whatever its shape. A NULL value changes nothing.
    @IntrinsicFunction(Intrinsic.ASSIGN_SLICE)
    static ArrayValue assignSlice(
            @Nullable ArrayValue array, @Nullable ArrayValue value, CallSite site, AnyValue[] bounds) {
        int[] limits = assignedSubscripts(bounds);
        ArrayValue old = array != null
                ? array
                : new ArrayBuilder(requireNonNull(site.resultType().elementType())).build();
        if (value == null) {
            return old;
        }
        ArrayShape target = assignedSlice(old.shape(), limits);
        int[] first = target.dimensions().stream()
                .mapToInt(ArrayShape.Dimension::lowerBound)
                .toArray();
        int[] last = target.dimensions().stream()
                .mapToInt(ArrayShape.Dimension::upperBound)
                .toArray();
        ArrayShape after = old.size() == 0 ? target : grown(grown(old.shape(), first), last);
        if (position(after, first) < 0 || position(after, last) < 0) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "array subscript out of range");
        }
        if (value.size() < target.size()) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "source array too small");
        }
        Vector oldElements = old.elements();
        Vector newElements = value.elements();
        ArrayBuilder result = new ArrayBuilder(value.elementType());
        int shift = shift(old.shape(), after);
        for (int position = 0, next = 0, size = after.size(); position < size; position++) {
            if (next < target.size() && position == position(after, indexesOf(next, first, target))) {
                result.add(newElements, next++);
            } else if (position >= shift && position - shift < old.size()) {
                result.add(oldElements, position - shift);
            } else {
                result.addObject(null);
            }
        }
        return result.build(after);
    }

    /// The bounds that are left out are those of the array.
    private static ArrayShape assignedSlice(ArrayShape array, int[] limits) {
        if (array.rank() > 0 && limits.length > 2 * array.rank()) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "wrong number of array subscripts");
        }
        List<ArrayShape.Dimension> dimensions = new ArrayList<>();
        for (int i = 0; i < Math.max(array.rank(), limits.length / 2); i++) {
            boolean hasLower = 2 * i < limits.length && limits[2 * i] != Integer.MIN_VALUE;
            boolean hasUpper = 2 * i < limits.length && limits[2 * i + 1] != Integer.MAX_VALUE;
            if (array.rank() == 0 && !(hasLower && hasUpper)) {
                throw new SqlException(ARRAY_ELEMENT_ERROR, "array slice subscript must provide both boundaries")
                        .detail(
                                "When assigning to a slice of an empty array value, slice boundaries must be fully specified.");
            }
            int lower = hasLower ? limits[2 * i] : array.dimension(i).lowerBound();
            int upper = hasUpper ? limits[2 * i + 1] : array.dimension(i).upperBound();
            if (upper < lower) {
                throw new SqlException(ARRAY_ELEMENT_ERROR, "upper bound cannot be less than lower bound");
            }
            dimensions.add(new ArrayShape.Dimension(lower, (int) Math.min(1L + upper - lower, Integer.MAX_VALUE)));
        }
        return new ArrayShape(dimensions);
    }

    private static int[] assignedSubscripts(AnyValue[] subscripts) {
        int[] indexes = integers(subscripts);
        if (indexes == null) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "array subscript in assignment must not be null");
        }
        return indexes;
    }

    /// An array of one dimension grows to take the element, with NULLs in any gap.
    @IntrinsicFunction(Intrinsic.ASSIGN_ELEMENT)
    static ArrayValue assign(
            @Nullable ArrayValue array, @Nullable AnyValue value, CallSite site, AnyValue[] subscripts) {
        int[] indexes = assignedSubscripts(subscripts);
        DataType elementType = requireNonNull(site.resultType().elementType());
        ArrayValue old = array != null ? array : new ArrayBuilder(elementType).build();
        ArrayShape before = old.shape();
        ArrayShape after = grown(before, indexes);
        int target = position(after, indexes);
        if (target < 0) {
            String message = after.rank() == indexes.length
                    ? "array subscript out of range"
                    : "wrong number of array subscripts";
            throw new SqlException(ARRAY_ELEMENT_ERROR, message);
        }
        return old.with(target, value != null ? value : AnyValue.of(elementType, null), after, shift(before, after));
    }

    /// How many elements an array has gained at its start.
    private static int shift(ArrayShape before, ArrayShape after) {
        return before.rank() == 0
                ? 0
                : before.dimension(0).lowerBound() - after.dimension(0).lowerBound();
    }

    private static ArrayShape grown(ArrayShape shape, int[] indexes) {
        if (shape.rank() == 0) {
            return new ArrayShape(IntStream.of(indexes)
                    .mapToObj(index -> new ArrayShape.Dimension(index, 1))
                    .toList());
        }
        if (shape.rank() > 1 || indexes.length > 1) {
            return shape;
        }
        int lower = Math.min(shape.dimension(0).lowerBound(), indexes[0]);
        long length = 1L + Math.max(shape.dimension(0).upperBound(), indexes[0]) - lower;
        return ArrayShape.of(lower, (int) Math.min(length, Integer.MAX_VALUE));
    }

    /// Where the element with these subscripts is, or −1 if there is none.
    private static int position(ArrayShape shape, int[] indexes) {
        if (indexes.length != shape.rank()) {
            return -1;
        }
        int position = 0;
        for (int i = 0; i < indexes.length; i++) {
            ArrayShape.Dimension dimension = shape.dimension(i);
            if (indexes[i] < dimension.lowerBound() || indexes[i] > dimension.upperBound()) {
                return -1;
            }
            position = position * dimension.length() + (indexes[i] - dimension.lowerBound());
        }
        return position;
    }

    /// The values, or null if any is NULL.
    private static int @Nullable [] integers(AnyValue[] values) {
        int[] integers = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            if (values[i].isNull()) {
                return null;
            }
            integers[i] = (int) ((LongVector) values[i].vector()).get(values[i].row());
        }
        return integers;
    }
}
