package rubus.executor.operator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.Expression;
import rubus.storage.table.ScanColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// The rows of a system relation that are made on demand. What only a stored row has, such as `ctid`, is NULL.
///
/// A scan that one execution repeats, as the inner side of a join does, keeps the rows from its second run on.
final class GeneratedAccess implements Source {
    private final TableColumns columns;
    private final int segment;
    private final FunctionContext context;
    private final Batch output;
    private @Nullable BatchSource rows;
    private boolean hasRun;
    private @Nullable List<Batch> kept;
    private Iterator<Batch> replay = Collections.emptyIterator();

    GeneratedAccess(TableColumns columns, int segment, StatementState state) {
        this.columns = columns;
        this.segment = segment;
        this.context = state.context();
        this.output = new Batch(columns.layout().variables().stream()
                .map(variable -> Expression.Constant.nullOf(variable.type()).value())
                .toArray(Vector[]::new));
        state.atEnd(() -> {
            hasRun = false;
            kept = null;
        });
    }

    @Override
    public void open() {
        if (kept == null) {
            rows = context.catalog().generatedRows(columns.table(), segment);
            kept = hasRun ? readAll() : null;
            hasRun = true;
        }
        replay = kept == null ? Collections.emptyIterator() : kept.iterator();
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            return replay.hasNext() ? replay.next() : null;
        }
        Batch whole = rows.next();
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

    private List<Batch> readAll() {
        List<Batch> batches = new ArrayList<>();
        try {
            for (Batch batch = next(); batch != null; batch = next()) {
                batches.add(columns.layout().newBatch());
                batches.getLast().appendAll(batch);
            }
        } finally {
            close();
        }
        return batches;
    }
}
