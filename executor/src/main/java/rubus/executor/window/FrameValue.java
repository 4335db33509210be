package rubus.executor.window;

import static rubus.storage.error.SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE;

import rubus.catalog.function.Function.Window.Kind;
import rubus.storage.error.SqlException;
import rubus.storage.sort.RowPages.Page;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// `first_value`, `last_value` and `nth_value`.
final class FrameValue implements WindowKernel {
    private static final long NO_ROW = -1;

    private final Kind kind;
    private final Frames frames;
    private final RowCursor cursor;
    private final int[] arguments;

    FrameValue(Kind kind, SortedRows rows, Frames frames, int[] arguments) {
        this.kind = kind;
        this.frames = frames;
        this.cursor = rows.newCursor();
        this.arguments = arguments;
    }

    @Override
    public void evaluate(Page page, Vector out) {
        for (int row = 0; row < page.rows().size(); row++) {
            long target = switch (kind) {
                case FIRST_VALUE -> nth(row, 1);
                case LAST_VALUE -> nth(row, frames.size(row));
                default -> nthAsked(page.rows().longs(arguments[1]), row);
            };
            if (target == NO_ROW) {
                out.setNull(row);
            } else {
                int place = cursor.seek(target);
                out.refer(row, cursor.rows().column(arguments[0]), place);
            }
        }
    }

    private long nthAsked(LongVector numbers, int row) {
        if (numbers.isNull(row)) {
            return NO_ROW;
        }
        if (numbers.get(row) <= 0) {
            throw new SqlException(INVALID_ARGUMENT_FOR_NTH_VALUE, "argument of nth_value must be greater than zero");
        }
        return nth(row, numbers.get(row));
    }

    private long nth(int row, long number) {
        long toPass = number - 1;
        for (int range = 0; range < frames.ranges() && toPass >= 0; range++) {
            long target = frames.from(range, row) + toPass;
            if (target < frames.to(range, row)) {
                return target;
            }
            toPass = target - frames.to(range, row);
        }
        return NO_ROW;
    }
}
