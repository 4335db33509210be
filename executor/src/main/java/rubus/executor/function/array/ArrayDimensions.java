package rubus.executor.function.array;

import static rubus.catalog.function.Volatility.IMMUTABLE;

import java.util.Iterator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayShape.Dimension;
import rubus.catalog.type.ArrayValue;

/// Questions about an array's shape. Dimensions count from 1, and one that does not exist gives NULL.
public final class ArrayDimensions {
    private ArrayDimensions() {}

    @ScalarFunction(name = "cardinality", arguments = "anyarray", returns = "int4")
    static int cardinality(ArrayValue array) {
        return array.size();
    }

    @ScalarFunction(name = "array_ndims", arguments = "anyarray", returns = "int4")
    static @Nullable Integer rank(ArrayValue array) {
        return array.size() == 0 ? null : array.shape().rank();
    }

    @ScalarFunction(name = "array_dims", arguments = "anyarray", returns = "text")
    static @Nullable String bounds(ArrayValue array) {
        return array.size() == 0 ? null : array.shape().toString();
    }

    @ScalarFunction(
            name = "array_length",
            arguments = {"anyarray", "int4"},
            returns = "int4")
    static @Nullable Integer length(ArrayValue array, int number) {
        return dimension(array, number).map(Dimension::length).orElse(null);
    }

    @ScalarFunction(
            name = "array_lower",
            arguments = {"anyarray", "int4"},
            returns = "int4")
    static @Nullable Integer lowerBound(ArrayValue array, int number) {
        return dimension(array, number).map(Dimension::lowerBound).orElse(null);
    }

    @ScalarFunction(
            name = "array_upper",
            arguments = {"anyarray", "int4"},
            returns = "int4")
    static @Nullable Integer upperBound(ArrayValue array, int number) {
        return dimension(array, number).map(Dimension::upperBound).orElse(null);
    }

    @TableFunction(
            name = "generate_subscripts",
            arguments = {"anyarray", "int4", "reverse bool = false"},
            columns = "int4",
            volatility = IMMUTABLE)
    static Iterator<Integer> subscripts(ArrayValue array, int number, boolean reverse) {
        Dimension range = dimension(array, number).orElse(new Dimension(1, 0));
        return IntStream.range(0, range.length())
                .map(step -> reverse ? range.upperBound() - step : range.lowerBound() + step)
                .iterator();
    }

    /// The subscript of the first element of an array that has at most one dimension.
    static int firstSubscript(ArrayValue array) {
        return dimension(array, 1).map(Dimension::lowerBound).orElse(1);
    }

    private static Optional<Dimension> dimension(ArrayValue array, int number) {
        ArrayShape shape = array.shape();
        return number < 1 || number > shape.rank() ? Optional.empty() : Optional.of(shape.dimension(number - 1));
    }
}
