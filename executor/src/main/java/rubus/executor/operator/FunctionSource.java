package rubus.executor.operator;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.TableKernel;
import rubus.catalog.type.SqlType;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.TableCall;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// The rows of set-returning functions, side by side.
final class FunctionSource implements Source {
    /// One call, and its place in the batch that it last gave.
    private static final class Call {
        final TableKernel kernel;
        final Evaluator[] arguments;
        final int width;

        @Nullable
        BatchSource rows;

        @Nullable
        Batch batch;

        int position;

        Call(TableCall call, ExpressionCompiler compiler) {
            SqlType result = call.outputs().size() == 1
                    ? call.outputs().getFirst().type()
                    : SqlType.of(call.function().signature().result());
            kernel = call.function()
                    .bind(call.arguments().stream().map(Expression::type).toList(), result);
            arguments = compiler.compile(call.arguments());
            width = call.outputs().size();
        }

        /// How many rows are at hand; 0 once the call has no more.
        int available() {
            if (rows != null && (batch == null || position == batch.size())) {
                batch = rows.next();
                position = 0;
                if (batch == null) {
                    close();
                }
            }
            return batch == null ? 0 : batch.size() - position;
        }

        void close() {
            if (rows != null) {
                rows.close();
            }
            rows = null;
            batch = null;
        }
    }

    private final List<Call> calls;
    private final boolean numbered;
    private final Layout layout;
    private final Batch output;
    private final FunctionContext context;
    private final SingleRow singleRow = new SingleRow();
    private boolean started;
    private long ordinal;

    FunctionSource(LogicalPlan.FunctionScan scan, Scope scope) {
        ExpressionCompiler compiler = Layout.EMPTY.compiler(scope);
        calls = scan.calls().stream().map(call -> new Call(call, compiler)).toList();
        numbered = scan.ordinality() != null;
        layout = new Layout(Stream.concat(
                        scan.calls().stream().flatMap(call -> call.outputs().stream()),
                        Stream.ofNullable(scan.ordinality()))
                .toList());
        output = layout.newBatch();
        context = scope.context();
    }

    Layout layout() {
        return layout;
    }

    @Override
    public void open() {
        started = false;
        ordinal = 0;
    }

    @Override
    public @Nullable Batch next() {
        if (!started) {
            started = true;
            calls.forEach(this::start);
        }
        int count = Integer.MAX_VALUE;
        for (Call call : calls) {
            int available = call.available();
            count = available > 0 ? Math.min(count, available) : count;
        }
        if (count == Integer.MAX_VALUE) {
            return null;
        }
        if (calls.size() == 1 && !numbered) {
            calls.getFirst().position = count;
            return calls.getFirst().batch;
        }
        return zip(count);
    }

    @Override
    public void close() {
        calls.forEach(Call::close);
    }

    private void start(Call call) {
        Vector[] values = new Vector[call.arguments.length];
        Arrays.setAll(values, i -> singleRow.evaluate(call.arguments[i]));
        call.rows = call.kernel.open(values, 0, context);
    }

    private Batch zip(int count) {
        output.clear();
        output.reserve(count);
        int column = 0;
        for (Call call : calls) {
            for (int i = 0; i < call.width; i++, column++) {
                for (int row = 0; row < count; row++) {
                    if (call.batch == null) {
                        output.column(column).setNull(row);
                    } else {
                        output.column(column).refer(row, call.batch.column(i), call.position + row);
                    }
                }
            }
            call.position += count;
        }
        for (int row = 0; numbered && row < count; row++) {
            output.longs(column).set(row, ++ordinal);
        }
        output.setSize(count);
        return output;
    }
}
