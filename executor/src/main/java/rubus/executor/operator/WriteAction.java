package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Variable;
import rubus.executor.plan.PlanNode;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// One write of a MERGE or an ON CONFLICT. It is the pipeline of an ordinary statement, run once and fed as rows come,
/// so all that goes with a write happens here too.
final class WriteAction {
    private final Feed feed;
    private final Pipeline pipeline;
    private final int[] returnedColumns;
    private @Nullable RowPicker picker;

    /// The variables that the statement passes on are `returned`.
    WriteAction(PlanNode action, Layout returned, PipelineBuilder builder) {
        Assembly assembly = builder.assemble(action, new LinkedHashSet<>(returned.variables()));
        feed = (Feed) assembly.source();
        pipeline = assembly.toPipeline();
        returnedColumns = assembly.layout().indexesOf(returned);
    }

    List<Variable> reads() {
        return feed.layout().variables();
    }

    /// Says what the rows will look like, which must have all that the action [#reads].
    void expect(Layout rows) {
        picker = new RowPicker(rows, feed.layout());
    }

    void open() {
        pipeline.open();
    }

    /// Writes for the selected rows, and adds what that returns to `output`.
    void run(Batch rows, Selection which, Batch output) {
        feed.offer(requireNonNull(picker).pick(rows, which));
        for (Batch written = pipeline.next(); written != null; written = pipeline.next()) {
            collect(written, returnedColumns, output);
        }
    }

    void finish() {
        feed.end();
        while (pipeline.next() != null) {}
    }

    void close() {
        pipeline.close();
    }

    /// Adds copies of some columns of the rows to `output`.
    static void collect(Batch rows, int[] columns, Batch output) {
        for (int row = 0; row < rows.size(); row++) {
            int added = output.addRow();
            for (int i = 0; i < columns.length; i++) {
                output.column(i).copy(added, rows.column(columns[i]), row);
            }
        }
    }
}
