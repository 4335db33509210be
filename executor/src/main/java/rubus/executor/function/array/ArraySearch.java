package rubus.executor.function.array;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.ARRAY_ELEMENT_ERROR;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayShape;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Looks for elements in arrays. The functions take NULL to match NULL; to the operators it matches nothing.
public final class ArraySearch {
    private ArraySearch() {}

    @ScalarFunction(
            name = "array_position",
            arguments = {"anycompatiblearray", "anycompatible"},
            returns = "int4")
    static @Nullable Integer position(ArrayValue array, @Nullable AnyValue sought) {
        return positionFrom(array, sought, (long) Integer.MIN_VALUE);
    }

    @ScalarFunction(
            name = "array_position",
            arguments = {"anycompatiblearray", "anycompatible", "int4"},
            returns = "int4")
    static @Nullable Integer positionFrom(ArrayValue array, @Nullable AnyValue sought, @Nullable Long start) {
        if (start == null) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
        }
        return subscriptsOf(array, sought)
                .filter(subscript -> subscript >= start)
                .boxed()
                .findFirst()
                .orElse(null);
    }

    @ScalarFunction(
            name = "array_positions",
            arguments = {"anycompatiblearray", "anycompatible"},
            returns = "int4[]")
    static ArrayValue positions(ArrayValue array, @Nullable AnyValue sought) {
        ArrayBuilder result = new ArrayBuilder(Types.INT4);
        subscriptsOf(array, sought).forEach(result::addObject);
        return result.build();
    }

    @ScalarFunction(
            name = "array_remove",
            arguments = {"anycompatiblearray", "anycompatible"},
            returns = "anycompatiblearray")
    static ArrayValue remove(ArrayValue array, @Nullable AnyValue unwanted) {
        requireOneDimension(array, "removing elements from");
        ArrayBuilder result = new ArrayBuilder(array.elementType());
        Vector elements = array.elements();
        IntStream.range(0, array.size())
                .filter(row -> !matches(elements, row, unwanted))
                .forEach(row -> result.add(elements, row));
        return result.build(ArrayShape.of(ArrayDimensions.firstSubscript(array), result.size()));
    }

    @ScalarFunction(
            name = "array_replace",
            arguments = {"anycompatiblearray", "anycompatible", "anycompatible"},
            returns = "anycompatiblearray")
    static ArrayValue replace(ArrayValue array, @Nullable AnyValue old, @Nullable AnyValue replacement) {
        ArrayBuilder result = new ArrayBuilder(array.elementType());
        Vector elements = array.elements();
        for (int row = 0, size = array.size(); row < size; row++) {
            if (matches(elements, row, old)) {
                result.add(requireNonNull(replacement));
            } else {
                result.add(elements, row);
            }
        }
        return result.build(array.shape());
    }

    @ScalarFunction(
            name = "arraycontains",
            operator = "@>",
            arguments = {"anyarray", "anyarray"},
            returns = "bool")
    static boolean contains(ElementSet whole, ElementSet part) {
        return !part.hasNull && whole.keys.containsAll(part.keys);
    }

    @ScalarFunction(
            name = "arraycontained",
            operator = "<@",
            arguments = {"anyarray", "anyarray"},
            returns = "bool")
    static boolean isContained(ElementSet part, ElementSet whole) {
        return contains(whole, part);
    }

    @ScalarFunction(
            name = "arrayoverlap",
            operator = "&&",
            arguments = {"anyarray", "anyarray"},
            returns = "bool")
    static boolean overlap(ElementSet left, ElementSet right) {
        return left.keys.size() < right.keys.size()
                ? !Collections.disjoint(right.keys, left.keys)
                : !Collections.disjoint(left.keys, right.keys);
    }

    /// The keys of an array's elements, which make the operators linear in the arrays' sizes.
    record ElementSet(Set<Bytes> keys, boolean hasNull) {
        static ElementSet from(ArrayValue array) {
            Vector elements = array.elements();
            Set<Bytes> keys = new HashSet<>();
            BytesBuilder key = new BytesBuilder();
            boolean hasNull = false;
            for (int row = 0, size = array.size(); row < size; row++) {
                if (elements.isNull(row)) {
                    hasNull = true;
                } else {
                    key.clear();
                    array.elementType().writeKey(elements, row, key);
                    keys.add(Bytes.of(key.view().toArray()));
                }
            }
            return new ElementSet(keys, hasNull);
        }
    }

    private static IntStream subscriptsOf(ArrayValue array, @Nullable AnyValue sought) {
        requireOneDimension(array, "searching for elements in");
        Vector elements = array.elements();
        int first = ArrayDimensions.firstSubscript(array);
        return IntStream.range(0, array.size())
                .filter(row -> matches(elements, row, sought))
                .map(row -> first + row);
    }

    private static boolean matches(Vector elements, int row, @Nullable AnyValue sought) {
        if (sought == null || sought.isNull()) {
            return elements.isNull(row);
        }
        return !elements.isNull(row) && sought.type().compare(elements, row, sought.vector(), sought.row()) == 0;
    }

    private static void requireOneDimension(ArrayValue array, String action) {
        if (array.shape().rank() > 1) {
            throw SqlException.notSupported(action + " multidimensional arrays");
        }
    }

    /// How many of the thresholds, which must be sorted, are at or below the value.
    @ScalarFunction(
            name = "width_bucket",
            arguments = {"anycompatible", "anycompatiblearray"},
            returns = "int4")
    static int bucket(AnyValue value, ArrayValue thresholds) {
        if (thresholds.shape().rank() > 1) {
            throw new SqlException(ARRAY_ELEMENT_ERROR, "thresholds must be one-dimensional array");
        }
        Vector elements = thresholds.elements();
        if (elements.mayHaveNulls()) {
            throw new SqlException(NULL_VALUE_NOT_ALLOWED, "thresholds array must not contain NULLs");
        }
        int low = 0;
        for (int high = thresholds.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (value.type().compare(value.vector(), value.row(), elements, middle) < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
