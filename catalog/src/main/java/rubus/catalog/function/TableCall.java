package rubus.catalog.function;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// A [TableFunction]'s method at one call site.
record TableCall(DeclaredMethod method, CallSite site, List<DataType> columns, boolean returnsSet)
        implements TableKernel {
    static boolean returnsSet(Class<?> result) {
        return Stream.of(BatchSource.class, Iterable.class, Iterator.class, Stream.class)
                .anyMatch(set -> set.isAssignableFrom(result));
    }

    @Override
    public BatchSource open(Vector[] arguments, int row, FunctionContext context) {
        Object result = method.call(arguments, row, context, site);
        if (!returnsSet) {
            return new Rows(
                    columns,
                    List.of(result != null ? result : new Object[columns.size()])
                            .iterator());
        }
        return switch (result) {
            case null -> () -> null;
            case BatchSource batches -> batches;
            case Iterable<?> rows -> new Rows(columns, rows.iterator());
            case Iterator<?> rows -> new Rows(columns, rows);
            case Stream<?> rows -> new Closing(new Rows(columns, rows.iterator()), rows);
            default -> throw new IllegalStateException(result.getClass() + " is not a set of rows");
        };
    }

    private record Closing(Rows rows, Stream<?> stream) implements BatchSource {
        @Override
        public @Nullable Batch next() {
            return rows.next();
        }

        @Override
        public void close() {
            stream.close();
        }
    }
}
