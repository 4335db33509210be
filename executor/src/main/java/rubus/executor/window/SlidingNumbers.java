package rubus.executor.window;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.IntegerType;
import rubus.executor.logical.WindowCall;
import rubus.storage.sort.RowPages.Page;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The commonest aggregates, computed on plain longs: `count`, and `sum`, `avg`, `min` and `max` of exact numbers.
///
/// At the first value that does not fit, which throws [ArithmeticException], a [FrameAggregate] takes over.
abstract class SlidingNumbers implements WindowKernel {
    private static final int NO_SCALE = -1;

    final Frames frames;
    private final WindowCall call;
    private final SortedRows rows;
    private @Nullable FrameAggregate general;

    /// The scale that all values share.
    int scale = NO_SCALE;

    SlidingNumbers(WindowCall call, SortedRows rows, Frames frames) {
        this.call = call;
        this.rows = rows;
        this.frames = frames;
    }

    static WindowKernel orGeneral(WindowCall call, SortedRows rows, Frames frames) {
        Signature signature = call.function().signature();
        DataType type = call.arguments().isEmpty()
                ? Types.INT8
                : call.arguments().getFirst().type().type();
        boolean exact = type == Types.NUMERIC || type instanceof IntegerType;
        return switch (signature.schema().equals(Signature.SYSTEM_SCHEMA) ? signature.name() : "") {
            case "count" -> new SlidingSum(SlidingSum.Result.COUNT, call, rows, frames);
            case String name
            when exact && name.equals("sum") -> new SlidingSum(SlidingSum.Result.SUM, call, rows, frames);
            case String name
            when exact && name.equals("avg") -> new SlidingSum(SlidingSum.Result.AVERAGE, call, rows, frames);
            case String name
            when (exact || type.keyForm() == KeyForm.INTEGER) && (name.equals("min") || name.equals("max")) ->
                new SlidingExtreme(name.equals("min"), call, rows, frames);
            default -> new FrameAggregate(call, rows, frames);
        };
    }

    @Override
    public final void evaluate(Page page, Vector out) {
        if (general == null) {
            try {
                slide(page.rows().size(), out);
                return;
            } catch (ArithmeticException doesNotFit) {
                general = new FrameAggregate(call, rows, frames);
                out.reset(page.rows().size());
            }
        }
        general.evaluate(page, out);
    }

    abstract void slide(int size, Vector out);

    final void write(Vector out, int row, long number) {
        if (out instanceof DecimalVector decimals) {
            decimals.set(row, number, Math.max(scale, 0));
        } else {
            ((LongVector) out).set(row, number);
        }
    }

    /// Reads the argument of rows in rising order.
    final class Reader {
        private final RowCursor cursor = rows.newCursor();
        private final int[] arguments = rows.argumentsOf(call);
        private final int filter = rows.filterOf(call);
        private final boolean wantsValues;
        private long[] slots = new long[0];
        private boolean allCount;
        private long first;
        private long end;

        Reader(boolean wantsValues) {
            this.wantsValues = wantsValues;
        }

        /// Whether the row passes the filter and has a value.
        boolean counts(long row) {
            if (row >= end) {
                turnTo(row);
            }
            int place = (int) (row - first);
            return allCount
                    || (SortedRows.passes(cursor.rows(), filter, place)
                            && (arguments.length == 0
                                    || !cursor.rows().column(arguments[0]).isNull(place)));
        }

        /// The value of the row that has just been found to count.
        long value(long row) {
            return wantsValues ? slots[(int) (row - first)] : 0;
        }

        private void turnTo(long row) {
            first = row - cursor.seek(row);
            end = cursor.end();
            Vector values = arguments.length == 0 ? null : cursor.rows().column(arguments[0]);
            allCount = filter == SortedRows.NO_COLUMN && (values == null || !values.mayHaveNulls());
            if (values instanceof LongVector integers) {
                slots = integers.slots();
            } else if (wantsValues && values instanceof DecimalVector decimals) {
                if (!decimals.isUniform() || (scale != NO_SCALE && scale != decimals.scale())) {
                    throw new ArithmeticException("the values do not share a scale");
                }
                scale = decimals.scale();
                slots = decimals.slots();
            }
        }
    }
}
