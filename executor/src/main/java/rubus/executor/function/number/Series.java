package rubus.executor.function.number;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.TableFunction;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;

/// `generate_series` of numbers.
public final class Series {
    private Series() {}

    @TableFunction(
            name = "generate_series",
            arguments = {"int4", "int4"},
            columns = "int4",
            volatility = IMMUTABLE)
    @TableFunction(
            name = "generate_series",
            arguments = {"int8", "int8"},
            columns = "int8",
            volatility = IMMUTABLE)
    static BatchSource integers(long start, long stop) {
        return integers(start, stop, 1);
    }

    @TableFunction(
            name = "generate_series",
            arguments = {"int4", "int4", "int4"},
            columns = "int4",
            volatility = IMMUTABLE)
    @TableFunction(
            name = "generate_series",
            arguments = {"int8", "int8", "int8"},
            columns = "int8",
            volatility = IMMUTABLE)
    static BatchSource integers(long start, long stop, long step) {
        if (step == 0) {
            throw zeroStep();
        }
        return (step > 0 ? start > stop : start < stop) ? () -> null : new Integers(start, stop, step);
    }

    @TableFunction(
            name = "generate_series",
            arguments = {"numeric", "numeric"},
            columns = "numeric",
            volatility = IMMUTABLE)
    static BatchSource decimals(Decimal start, Decimal stop) {
        return decimals(start, stop, Decimal.of(1, 0));
    }

    @TableFunction(
            name = "generate_series",
            arguments = {"numeric", "numeric", "numeric"},
            columns = "numeric",
            volatility = IMMUTABLE)
    static BatchSource decimals(Decimal start, Decimal stop, Decimal step) {
        requireFinite(start, "start value");
        requireFinite(stop, "stop value");
        requireFinite(step, "step size");
        if (step.signum() == 0) {
            throw zeroStep();
        }
        return new Decimals(start, stop, step);
    }

    private static void requireFinite(Decimal value, String role) {
        if (!value.isFinite()) {
            String what = value.kind() == Decimal.Kind.NAN ? "NaN" : "infinity";
            throw new SqlException(INVALID_PARAMETER_VALUE, role + " cannot be " + what);
        }
    }

    private static SqlException zeroStep() {
        return new SqlException(INVALID_PARAMETER_VALUE, "step size cannot equal zero");
    }

    /// A series of at least one integer. It counts its steps, since the value after the last may overflow.
    private static final class Integers implements BatchSource {
        private final LongVector values = new LongVector();
        private final Batch batch = new Batch(values);
        private final long step;
        private long next;
        /// Unsigned: how many values follow `next`.
        private long stepsLeft;
        private boolean done;

        Integers(long start, long stop, long step) {
            this.step = step;
            this.next = start;
            this.stepsLeft =
                    step > 0 ? Long.divideUnsigned(stop - start, step) : Long.divideUnsigned(start - stop, -step);
        }

        @Override
        public @Nullable Batch next() {
            if (done) {
                return null;
            }
            done = Long.compareUnsigned(stepsLeft, Batch.MAX_ROWS) < 0;
            int count = done ? (int) stepsLeft + 1 : Batch.MAX_ROWS;
            values.reset(count);
            long[] slots = values.slots();
            for (int row = 0; row < count; row++) {
                slots[row] = next + row * step;
            }
            next += count * step;
            stepsLeft -= count;
            batch.setSize(count);
            return batch;
        }
    }

    private static final class Decimals implements BatchSource {
        private final DecimalVector values = new DecimalVector();
        private final Batch batch = new Batch(values);
        private final Decimal stop;
        private final Decimal step;
        private Decimal next;

        Decimals(Decimal start, Decimal stop, Decimal step) {
            this.next = start;
            this.stop = stop;
            this.step = step;
        }

        @Override
        public @Nullable Batch next() {
            batch.clear();
            while (batch.size() < Batch.MAX_ROWS && Integer.signum(next.compareTo(stop)) != step.signum()) {
                values.set(batch.addRow(), next);
                next = NumericOperators.add(next, step);
            }
            return batch.size() == 0 ? null : batch;
        }
    }
}
