package rubus.executor.operator;

import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation.JoinType;
import rubus.storage.vector.Batch;

/// Runs the inner pipeline once for each outer row, with that row's values in slots.
final class NestedLoopOperator implements Operator {
    /// Batches start this small and double, since a LIMIT above may want few rows.
    private static final int FIRST_BATCH_ROWS = 8;

    private final JoinType type;
    private final Correlation correlation;
    private final Pipeline inner;
    private final PairPicker results;
    private final Batch innerRows;
    private int[] outerRowNumbers = new int[0];
    private int[] innerRowNumbers = new int[0];
    private int batchRows;

    private @Nullable Batch outer;
    private int outerRow;
    private boolean innerIsOpen;
    private boolean matched;
    private @Nullable Batch innerBatch;
    private int innerRow;

    NestedLoopOperator(JoinType type, Layout outer, Correlation correlation, Assembly inner, Set<Variable> needed) {
        Layout kept = type.givesPairs() ? inner.layout() : Layout.EMPTY;
        this.type = type;
        this.correlation = correlation;
        this.inner = inner.toPipeline();
        this.results = new PairPicker(outer, kept, needed);
        this.innerRows = kept.newBatch();
    }

    Layout layout() {
        return results.layout();
    }

    @Override
    public void open() {
        batchRows = FIRST_BATCH_ROWS;
    }

    @Override
    public void push(Batch input) {
        outer = input;
        outerRow = 0;
    }

    @Override
    public @Nullable Batch poll() {
        Batch batch = outer;
        if (batch == null) {
            return null;
        }
        if (outerRowNumbers.length < batchRows) {
            outerRowNumbers = new int[batchRows];
            innerRowNumbers = IntStream.range(0, batchRows).toArray();
        }
        innerRows.clear();
        while (outerRow < batch.size() && innerRows.size() < batchRows && !innerRows.isFull()) {
            step(batch);
        }
        if (innerRows.size() == 0) {
            outer = null;
            return null;
        }
        if (innerRows.size() == batchRows) {
            batchRows = Math.min(2 * batchRows, Batch.MAX_ROWS);
        }
        return results.pick(batch, outerRowNumbers, innerRows, innerRowNumbers, innerRows.size());
    }

    @Override
    public void close() {
        outer = null;
        closeInner();
    }

    /// Adds at most one result.
    private void step(Batch batch) {
        if (!innerIsOpen) {
            correlation.bind(batch, outerRow);
            innerIsOpen = true;
            matched = false;
            inner.open();
        }
        if (innerBatch == null || innerRow == innerBatch.size()) {
            innerBatch = inner.next();
            innerRow = 0;
        }
        matched |= innerBatch != null;
        outerRowNumbers[innerRows.size()] = outerRow;
        if (innerBatch != null && type.givesPairs()) {
            innerRows.append(innerBatch, innerRow++);
            return;
        }
        if (matched ? type == JoinType.SEMI : type.keepsUnmatchedOuter()) {
            int row = innerRows.addRow();
            for (int column = 0; column < innerRows.width(); column++) {
                innerRows.column(column).setNull(row);
            }
        }
        closeInner();
        outerRow++;
    }

    private void closeInner() {
        innerBatch = null;
        if (innerIsOpen) {
            innerIsOpen = false;
            inner.close();
        }
    }
}
