package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.Expression;
import rubus.storage.table.ScanColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// The rows of a system relation that are made on demand. What only a stored row has, such as `ctid`, is NULL.
final class GeneratedAccess implements Source {
    private final TableColumns columns;
    private final int segment;
    private final FunctionContext context;
    private final Batch output;
    private @Nullable BatchSource rows;

    GeneratedAccess(TableColumns columns, int segment, FunctionContext context) {
        this.columns = columns;
        this.segment = segment;
        this.context = context;
        this.output = new Batch(columns.layout().variables().stream()
                .map(variable -> Expression.Constant.nullOf(variable.type()).value())
                .toArray(Vector[]::new));
    }

    @Override
    public void open() {
        rows = context.catalog().generatedRows(columns.table(), segment);
    }

    @Override
    public @Nullable Batch next() {
        Batch whole = requireNonNull(rows).next();
        if (whole == null) {
            return null;
        }
        for (int i = 0; i < columns.stored().size(); i++) {
            if (columns.stored().get(i) instanceof ScanColumn.Value(int column)) {
                output.setColumn(i, whole.column(column));
            }
        }
        output.setSize(whole.size());
        return output;
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }
}
