package rubus.executor.function.aggregate;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.RunAccumulator;
import rubus.catalog.type.DataType;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// `min` or `max` of `numeric`: a fold of longs while the values all have one scale, and objects from then on.
final class NumericExtreme implements RunAccumulator {
    private static final int NO_SCALE = -1;

    private final LongFold digits;
    private final StateAccumulator<Extreme> objects;
    private final LongVector[] unscaled = {new LongVector()};
    private int scale = NO_SCALE;
    private boolean mixed;

    NumericExtreme(DataType type, Comparison replaces) {
        digits = new LongFold(replaces.holds(-1) ? LongFold.Operation.MINIMUM : LongFold.Operation.MAXIMUM);
        objects = new StateAccumulator<>(type, () -> new Extreme(type, replaces));
    }

    @Override
    public void ensureGroups(int count) {
        (mixed ? objects : digits).ensureGroups(count);
    }

    @Override
    public void add(int @Nullable [] groups, Vector[] arguments, Selection rows) {
        if (readsDigits(arguments, rows)) {
            digits.add(groups, unscaled, rows);
        } else {
            objects.add(groups, arguments, rows);
        }
    }

    @Override
    public void addRun(int group, Vector[] arguments, Selection rows) {
        if (readsDigits(arguments, rows)) {
            digits.addRun(group, unscaled, rows);
        } else {
            objects.addRun(group, arguments, rows);
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        NumericExtreme extremes = (NumericExtreme) other;
        if (!extremes.mixed && (extremes.scale == NO_SCALE || adopts(extremes.scale))) {
            if (!mixed) {
                digits.merge(extremes.digits, groups, count);
            }
            return;
        }
        mix();
        takeResults(extremes, groups, count);
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        if (mixed) {
            objects.finish(firstGroup, count, out);
            return;
        }
        for (int row = 0; row < count; row++) {
            if (digits.count(firstGroup + row) == 0) {
                out.setNull(row);
            } else {
                ((DecimalVector) out).set(row, digits.value(firstGroup + row), scale);
            }
        }
    }

    @Override
    public void reset() {
        digits.reset();
        objects.reset();
        scale = NO_SCALE;
        mixed = false;
    }

    @Override
    public long retainedBytes() {
        return digits.retainedBytes() + objects.retainedBytes();
    }

    private boolean readsDigits(Vector[] arguments, Selection rows) {
        DecimalVector values = (DecimalVector) arguments[0];
        if (values.isUniform() && adopts(values.scale())) {
            values.copyUnscaled(rows, unscaled[0]);
        } else {
            mix();
        }
        return !mixed;
    }

    private boolean adopts(int valueScale) {
        scale = scale == NO_SCALE ? valueScale : scale;
        return !mixed && scale == valueScale;
    }

    private void mix() {
        if (!mixed) {
            objects.ensureGroups(digits.groupCount());
            takeResults(this, IntStream.range(0, digits.groupCount()).toArray(), digits.groupCount());
            mixed = true;
            digits.reset();
        }
    }

    /// Offers the result of each group `g` of a source to group `groups[g]` of the objects.
    private void takeResults(NumericExtreme source, int[] groups, int count) {
        Vector results = new DecimalVector();
        results.reset(count);
        source.finish(0, count, results);
        Selection taken = new Selection();
        taken.clear(count);
        IntStream.range(0, count).filter(group -> groups[group] >= 0).forEach(taken::add);
        objects.add(groups, new Vector[] {results}, taken);
    }
}
