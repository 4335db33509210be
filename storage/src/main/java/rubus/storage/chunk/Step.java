package rubus.storage.chunk;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rubus.storage.filter.RowTest;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Term;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Some of a scan's tests that are applied together, and how well they have paid so far.
final class Step {
    /// The work for one row, in units of a comparison on a chunk's narrow form.
    private static final int NUMBER_COST = 3;

    private static final int STRING_COST = 20;
    /// An optional test is given up if, after this many rows, it has removed less than a quarter.
    private static final long TRIAL_ROWS = 4L * Chunk.ROWS;

    final List<RowTest> tests = new ArrayList<>();
    /// If the tests all compare one column with constants, what they say.
    private final List<ScanFilter.Comparison> bounds = new ArrayList<>();

    private long low;
    private long high;
    private int boundsScale = -1;
    private long rowsSeen = 2;
    private long rowsRemoved = 1;
    private int cost = 1;

    /// The steps for one pass, with all the bounds on a column in one.
    static List<Step> of(List<RowTest> tests, List<ScanFilter> summaries) {
        List<Step> steps = new ArrayList<>();
        Map<Integer, Step> byColumn = new HashMap<>();
        for (int i = 0; i < tests.size(); i++) {
            Step step = new Step();
            if (summaries.get(i) instanceof ScanFilter.Comparison bound
                    && bound.left() instanceof Term.Column(int column)
                    && bound.right() instanceof Term.Constant(Vector constant)
                    && bound.testsMembership()
                    && !(bound.ifLess() && bound.ifGreater())
                    && isNumber(constant)) {
                step = byColumn.computeIfAbsent(column, _ -> new Step());
                step.bounds.add(bound);
            }
            if (step.tests.isEmpty()) {
                steps.add(step);
            }
            step.tests.add(tests.get(i));
        }
        return steps;
    }

    /// The work for each row that it removes. Steps that can fail are all equally bad, and so stay last and in order.
    double rank() {
        return bounds.isEmpty() && !tests.getFirst().cannotFail()
                ? Double.MAX_VALUE
                : (double) cost * rowsSeen / rowsRemoved;
    }

    boolean isOptional() {
        return tests.getFirst().isOptional();
    }

    boolean isGivenUp() {
        return isOptional() && rowsSeen > TRIAL_ROWS && 4 * rowsRemoved < rowsSeen;
    }

    /// Applies the tests to a chunk of their first column without expanding it, if they are bounds on a number.
    boolean applyBounds(Chunk chunk, Sieve sieve) {
        if (bounds.isEmpty()
                || !(chunk instanceof NumberChunk numbers)
                || !numbers.isOrdered()
                || numbers.greatest() - numbers.least() < 0) {
            return false;
        }
        if (boundsScale != numbers.scale()) {
            findBounds(numbers.scale());
        }
        sieve.keepBetween(numbers, low, high);
        return true;
    }

    /// @param expanded the chunks whose values had to be expanded
    void record(int seen, int removed, List<Chunk> expanded) {
        rowsSeen += seen;
        rowsRemoved += removed;
        cost = 1;
        for (Chunk chunk : expanded) {
            cost += chunk instanceof NumberChunk ? NUMBER_COST : STRING_COST;
        }
    }

    private static boolean isNumber(Vector constant) {
        return !constant.isNull(0)
                && (constant instanceof LongVector
                        || (constant instanceof DecimalVector decimal
                                && decimal.get(0).isFinite()));
    }

    private void findBounds(int scale) {
        BigDecimal least = BigDecimal.valueOf(Long.MIN_VALUE);
        BigDecimal greatest = BigDecimal.valueOf(Long.MAX_VALUE);
        for (ScanFilter.Comparison bound : bounds) {
            Vector constant = ((Term.Constant) bound.right()).value();
            BigDecimal value = constant instanceof DecimalVector decimal
                    ? decimal.get(0).toBigDecimal().movePointRight(scale)
                    : BigDecimal.valueOf(((LongVector) constant).get(0));
            BigDecimal floor = value.setScale(0, RoundingMode.FLOOR);
            BigDecimal ceiling = value.setScale(0, RoundingMode.CEILING);
            if (!bound.ifLess()) {
                least = least.max(bound.ifEqual() ? ceiling : floor.add(BigDecimal.ONE));
            }
            if (!bound.ifGreater()) {
                greatest = greatest.min(bound.ifEqual() ? floor : ceiling.subtract(BigDecimal.ONE));
            }
        }
        boolean possible = least.compareTo(greatest) <= 0;
        low = possible ? least.longValueExact() : Long.MAX_VALUE;
        high = possible ? greatest.longValueExact() : Long.MIN_VALUE;
        boundsScale = scale;
    }
}
