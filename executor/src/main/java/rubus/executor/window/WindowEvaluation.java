package rubus.executor.window;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.DataType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.WindowCall;
import rubus.executor.syntax.tree.Window;
import rubus.storage.sort.RowPages;
import rubus.storage.sort.RowPages.Page;
import rubus.storage.sort.Workspace;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// One pass of a window over its input: rows are [added][#add], and come back page by page once their partitions are
/// complete.
public final class WindowEvaluation implements AutoCloseable {
    private final SortedRows rows;
    private final Batch numbered;
    private final List<Frames> frames;
    private final List<WindowKernel> kernels = new ArrayList<>();

    /// Whether every result depends only on the count of earlier rows, so that none has to wait or be kept.
    private final boolean streams;

    private @Nullable Page page;
    private boolean finished;

    /// Begins a pass over rows that hold `columns`, which include the [#columnsReadBy] each call.
    public WindowEvaluation(
            LogicalPlan.Window window,
            List<WindowCall> calls,
            List<Expression> columns,
            FrameOffsets offsets,
            FunctionContext context,
            Workspace workspace) {
        List<Representation> representations = new ArrayList<>();
        columns.forEach(column -> representations.add(column.type().type().representation()));
        representations.addAll(List.of(Representation.LONG, Representation.LONG));
        List<DataType> keys =
                window.keys().stream().map(key -> key.value().type().type()).toList();
        int split = window.partition().size();
        RowPages pages = new RowPages(representations, workspace);
        rows = new SortedRows(
                context,
                pages,
                columns,
                new Runs(pages, columns.size(), 0, keys.subList(0, split)),
                new Runs(pages, columns.size() + 1, split, keys.subList(split, keys.size())));
        numbered = Batch.of(representations);
        Map<WindowCall.Frame, Frames> shared = new HashMap<>();
        for (WindowCall call : calls) {
            kernels.add(kernel(
                    call,
                    () -> shared.computeIfAbsent(
                            call.frame(), frame -> new Frames(frame, window.order(), rows, offsets, context))));
        }
        frames = List.copyOf(shared.values());
        streams =
                kernels.stream().allMatch(kernel -> kernel instanceof Ranking ranking && !ranking.needsPartitionSize());
    }

    public static List<Expression> columnsReadBy(WindowCall call, LogicalPlan.Window window) {
        List<Expression> columns = new ArrayList<>(call.arguments());
        if (!call.filter().equals(Expression.Constant.TRUE)) {
            columns.add(call.filter());
        }
        WindowCall.Frame frame = call.frame();
        if (frame.unit() == Window.Unit.RANGE
                && (frame.start().offset() != null || frame.end().offset() != null)) {
            columns.add(window.order().getFirst().value());
        }
        return columns;
    }

    /// Stores rows, given the values of the window's keys for the same rows.
    public void add(Batch input, Batch keys) {
        for (int column = 0; column < input.width(); column++) {
            numbered.setColumn(column, input.column(column));
        }
        boolean[] changes = new boolean[input.size()];
        for (Runs runs : List.of(rows.partitions(), rows.peers())) {
            numbered.setColumn(runs.column(), runs.number(keys, changes));
        }
        numbered.setSize(input.size());
        rows.pages().append(numbered);
    }

    /// Says that no more rows will be added.
    public void finish() {
        finished = true;
    }

    /// The next rows, for which every call must then be [evaluated][#evaluate]; or null if none are ready.
    public @Nullable Batch nextPage() {
        long first = page == null ? 0 : page.end();
        long complete =
                finished || streams ? rows.pages().size() : rows.partitions().lastStart();
        Page next = first < complete ? rows.pages().pageOf(first) : null;
        if (next == null || next.end() > complete) {
            return null;
        }
        page = next;
        rows.partitions().turnTo(next);
        rows.peers().turnTo(next);
        rows.pages().discardBefore(streams ? first : rows.partitions().starts[0]);
        frames.forEach(frame -> frame.turnTo(next));
        return next.rows();
    }

    public void evaluate(int call, Vector out) {
        out.reset(requireNonNull(page).rows().size());
        kernels.get(call).evaluate(page, out);
    }

    @Override
    public void close() {
        rows.pages().close();
    }

    private WindowKernel kernel(WindowCall call, Supplier<Frames> frame) {
        if (!(call.function() instanceof Function.Window function)) {
            return SlidingNumbers.orGeneral(call, rows, frame.get());
        }
        return switch (function.kind()) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE ->
                new Ranking(function.kind(), rows, rows.argumentsOf(call));
            case LAG -> new Shift(-1, rows, rows.argumentsOf(call));
            case LEAD -> new Shift(1, rows, rows.argumentsOf(call));
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                new FrameValue(function.kind(), rows, frame.get(), rows.argumentsOf(call));
        };
    }
}
