package rubus.catalog.function;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Runs a variadic function whose variadic arguments arrive as one array, as in `concat(VARIADIC names)`.
record SpreadArguments(Function.Scalar function, CallSite site) implements Kernel {
    @Override
    public void apply(Vector[] arguments, Selection rows, Vector out, FunctionContext context) {
        int last = arguments.length - 1;
        DataType element = requireNonNull(site.argumentType(last).elementType());
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            // Only format takes a NULL array for an empty one.
            if (arguments[last].isNull(row) && !function.name().equals("format")) {
                out.setNull(row);
                continue;
            }
            List<Vector> values = new ArrayList<>();
            for (int fixed = 0; fixed < last; fixed++) {
                values.add(single(site.argumentType(fixed), arguments[fixed], row));
            }
            if (!arguments[last].isNull(row)) {
                Vector elements = element.newVector();
                int count = new ArrayValue(element, ((BytesVector) arguments[last]).get(row)).readElements(elements);
                IntStream.range(0, count).forEach(index -> values.add(single(element, elements, index)));
            }
            List<SqlType> types = new ArrayList<>(site.arguments().subList(0, last));
            types.addAll(Collections.nCopies(values.size() - last, SqlType.of(element)));
            Vector result = site.resultType().newVector();
            function.bind(types, site.result())
                    .apply(values.toArray(Vector[]::new), Selection.firstRows(1), result, context);
            out.copy(row, result, 0);
        }
    }

    private static Vector single(DataType type, Vector values, int row) {
        Vector value = type.newVector();
        value.refer(0, values, row);
        return value;
    }
}
