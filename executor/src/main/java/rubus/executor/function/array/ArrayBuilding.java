package rubus.executor.function.array;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.DATA_EXCEPTION;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayShape.Dimension;
import rubus.catalog.type.ArrayValue;
import rubus.storage.error.SqlException;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Makes arrays longer, shorter, or from nothing. The result keeps the lower bounds of the array it came from.
public final class ArrayBuilding {
    private ArrayBuilding() {}

    @ScalarFunction(
            name = "array_append",
            operator = "||",
            arguments = {"anycompatiblearray", "anycompatible"},
            returns = "anycompatiblearray")
    static ArrayValue append(@Nullable ArrayValue array, @Nullable AnyValue element) {
        return withElement(array, requireNonNull(element), false);
    }

    @ScalarFunction(
            name = "array_prepend",
            operator = "||",
            arguments = {"anycompatible", "anycompatiblearray"},
            returns = "anycompatiblearray")
    static ArrayValue prepend(@Nullable AnyValue element, @Nullable ArrayValue array) {
        return withElement(array, requireNonNull(element), true);
    }

    @ScalarFunction(
            name = "array_cat",
            operator = "||",
            arguments = {"anycompatiblearray", "anycompatiblearray"},
            returns = "anycompatiblearray")
    static @Nullable ArrayValue concatenate(@Nullable ArrayValue left, @Nullable ArrayValue right) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        if (left.size() == 0 || right.size() == 0) {
            return left.size() == 0 ? right : left;
        }
        ArrayShape shape = concatenatedShape(left.shape(), right.shape());
        ArrayBuilder result = new ArrayBuilder(left.elementType());
        result.addAll(left);
        result.addAll(right);
        return result.build(shape);
    }

    @ScalarFunction(
            name = "trim_array",
            arguments = {"anyarray", "int4"},
            returns = "anyarray")
    static ArrayValue trim(ArrayValue array, int count) {
        List<Dimension> dimensions = array.shape().dimensions();
        int length = dimensions.isEmpty() ? 0 : dimensions.getFirst().length();
        if (count < 0 || count > length) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "number of elements to trim must be between 0 and " + length);
        }
        List<Dimension> kept = IntStream.range(0, dimensions.size())
                .mapToObj(i -> new Dimension(
                        1, i == 0 ? length - count : dimensions.get(i).length()))
                .toList();
        return ArrayValue.of(array.elementType(), array.elements(), new ArrayShape(kept));
    }

    @ScalarFunction(
            name = "array_fill",
            arguments = {"anyelement", "int4[]"},
            returns = "anyarray")
    static ArrayValue fill(@Nullable AnyValue element, @Nullable ArrayValue lengths) {
        long[] sizes = integers(lengths);
        return filled(
                requireNonNull(element), sizes, LongStream.of(sizes).map(_ -> 1).toArray());
    }

    @ScalarFunction(
            name = "array_fill",
            arguments = {"anyelement", "int4[]", "int4[]"},
            returns = "anyarray")
    static ArrayValue fillFrom(
            @Nullable AnyValue element, @Nullable ArrayValue lengths, @Nullable ArrayValue lowerBounds) {
        return filled(requireNonNull(element), integers(lengths), integers(lowerBounds));
    }

    private static ArrayValue withElement(@Nullable ArrayValue array, AnyValue element, boolean first) {
        if (array != null && array.shape().rank() > 1) {
            throw new SqlException(DATA_EXCEPTION, "argument must be empty or one-dimensional array");
        }
        ArrayBuilder result = new ArrayBuilder(element.type());
        if (first) {
            result.add(element);
        }
        if (array != null) {
            result.addAll(array);
        }
        if (!first) {
            result.add(element);
        }
        return result.build(ArrayShape.of(array == null ? 1 : ArrayDimensions.firstSubscript(array), result.size()));
    }

    /// The outermost dimension grows, by the other array's if the ranks are equal, or by one if that is an element.
    private static ArrayShape concatenatedShape(ArrayShape left, ArrayShape right) {
        if (Math.abs(left.rank() - right.rank()) > 1) {
            throw incompatible("Arrays of " + left.rank() + " and " + right.rank() + " dimensions");
        }
        boolean sameRank = left.rank() == right.rank();
        List<Dimension> outer = new ArrayList<>((left.rank() >= right.rank() ? left : right).dimensions());
        List<Dimension> other = (left.rank() >= right.rank() ? right : left).dimensions();
        if (!outer.subList(1, outer.size()).equals(other.subList(sameRank ? 1 : 0, other.size()))) {
            throw incompatible(
                    sameRank ? "Arrays with differing element dimensions" : "Arrays with differing dimensions");
        }
        Dimension first = outer.getFirst();
        outer.set(
                0,
                new Dimension(
                        first.lowerBound(),
                        first.length() + (sameRank ? other.getFirst().length() : 1)));
        return new ArrayShape(outer);
    }

    private static SqlException incompatible(String arrays) {
        return new SqlException(ARRAY_ELEMENT_ERROR, "cannot concatenate incompatible arrays")
                .detail(arrays + " are not compatible for concatenation.");
    }

    private static ArrayValue filled(AnyValue element, long[] lengths, long[] lowerBounds) {
        if (lengths.length != lowerBounds.length) {
            throw wrongSubscripts("Low bound array has different size than dimensions array.");
        }
        ArrayShape shape = new ArrayShape(IntStream.range(0, lengths.length)
                .mapToObj(i -> new Dimension((int) lowerBounds[i], (int) lengths[i]))
                .toList());
        Vector everyRow = element.type().newVector();
        everyRow.refer(0, element.vector(), element.row());
        everyRow.makeConstant();
        return ArrayValue.of(element.type(), everyRow, shape);
    }

    private static long[] integers(@Nullable ArrayValue array) {
        if (array == null) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "dimension array or low bound array cannot be null");
        }
        if (array.shape().rank() > 1) {
            throw wrongSubscripts("Dimension array must be one dimensional.");
        }
        LongVector values = (LongVector) array.elements();
        if (IntStream.range(0, array.size()).anyMatch(values::isNull)) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "dimension values cannot be null");
        }
        return IntStream.range(0, array.size()).mapToLong(values::get).toArray();
    }

    private static SqlException wrongSubscripts(String detail) {
        return new SqlException(ARRAY_ELEMENT_ERROR, "wrong number of array subscripts").detail(detail);
    }
}
