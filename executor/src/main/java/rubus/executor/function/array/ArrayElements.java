package rubus.executor.function.array;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.catalog.function.Volatility.STABLE;

import java.util.Iterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayValue;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// Turns an array's elements, in storage order, into rows or into text.
public final class ArrayElements {
    private ArrayElements() {}

    @TableFunction(name = "unnest", arguments = "anyarray", columns = "anyelement", volatility = IMMUTABLE)
    static Iterator<AnyValue> unnest(ArrayValue array) {
        Vector elements = array.elements();
        return IntStream.range(0, array.size())
                .mapToObj(row -> new AnyValue(array.elementType(), elements, row))
                .iterator();
    }

    @ScalarFunction(
            name = "array_to_string",
            arguments = {"anyarray", "text"},
            returns = "text",
            volatility = STABLE)
    static void join(BytesBuilder out, ArrayValue array, Bytes separator, FunctionContext context) {
        joinWithNulls(out, array, separator, null, context);
    }

    @ScalarFunction(
            name = "array_to_string",
            arguments = {"anyarray", "text", "text"},
            returns = "text",
            volatility = STABLE)
    static void joinWithNulls(
            BytesBuilder out, ArrayValue array, Bytes separator, @Nullable Bytes nullText, FunctionContext context) {
        Vector elements = array.elements();
        Bytes pending = Bytes.EMPTY;
        for (int row = 0, size = array.size(); row < size; row++) {
            if (!elements.isNull(row)) {
                out.append(pending);
                array.elementType().print(elements, row, out, context);
                pending = separator;
            } else if (nullText != null) {
                out.append(pending);
                out.append(nullText);
                pending = separator;
            }
        }
    }
}
