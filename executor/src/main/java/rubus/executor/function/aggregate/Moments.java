package rubus.executor.function.aggregate;

import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import rubus.executor.function.number.FloatOperators;
import rubus.executor.function.number.FloatRange;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The sums behind the statistics of one float, or of a dependent one, y, and an independent one, x.
///
/// Squares and products are of distances from the running mean, after Youngs and Cramer, which loses far less precision
/// than squaring the values themselves.
final class Moments implements GroupState<Moments> {
    /// A result, or null where it is undefined.
    @FunctionalInterface
    interface Statistic {
        @Nullable
        Object of(Moments moments);
    }

    private static final int RETAINED_BYTES = 72;

    private final Statistic statistic;
    private long count;
    private double sumX;
    private double sumY;
    private double squaresX;
    private double squaresY;
    private double products;

    Moments(Statistic statistic) {
        this.statistic = statistic;
    }

    /// A lone argument is both y and x.
    @Override
    public void add(Vector[] arguments, int row) {
        LongVector dependent = (LongVector) arguments[0];
        LongVector independent = (LongVector) arguments[arguments.length - 1];
        if (dependent.isNull(row) || independent.isNull(row)) {
            return;
        }
        double y = dependent.getDouble(row);
        double x = independent.getDouble(row);
        count++;
        sumX = FloatOperators.add(sumX, x);
        sumY = FloatOperators.add(sumY, y);
        double rows = (double) count;
        double distanceX = x * rows - sumX;
        double distanceY = y * rows - sumY;
        double pairs = Math.max(rows * (rows - 1), 1);
        // Dividing rounds differently from multiplying by the inverse, and PostgreSQL does one for each family.
        if (arguments.length == 1) {
            squaresX = plus(squaresX, distanceX * distanceX / pairs, Double.isFinite(sumX));
        } else {
            accumulate(distanceX, distanceY, 1 / pairs, Double.isFinite(sumX), Double.isFinite(sumY));
        }
    }

    /// The same sums as row by row, but with no check until the end.
    @Override
    public void addAll(Vector[] arguments, Selection selection) {
        Vector dependent = arguments[0];
        Vector independent = arguments[arguments.length - 1];
        boolean plain =
                dependent.isFlat() && independent.isFlat() && !dependent.mayHaveNulls() && !independent.mayHaveNulls();
        if (!plain
                || !addIfFinite(
                        ((LongVector) dependent).slots(),
                        ((LongVector) independent).slots(),
                        arguments.length == 1,
                        selection)) {
            GroupState.super.addAll(arguments, selection);
        }
    }

    private boolean addIfFinite(long[] ys, long[] xs, boolean lone, Selection selection) {
        double rows = (double) count;
        double x = sumX;
        double y = sumY;
        double xx = squaresX;
        double yy = squaresY;
        double xy = products;
        int[] listed = selection.rows();
        for (int i = 0; i < selection.size(); i++) {
            double nextX = Double.longBitsToDouble(xs[listed[i]]);
            double nextY = Double.longBitsToDouble(ys[listed[i]]);
            double pairs = rows == 0 ? 1 : rows * (rows + 1);
            rows++;
            x += nextX;
            y += nextY;
            double distanceX = nextX * rows - x;
            double distanceY = nextY * rows - y;
            if (lone) {
                xx += distanceX * distanceX / pairs;
            } else {
                double weight = 1 / pairs;
                xx += distanceX * distanceX * weight;
                yy += distanceY * distanceY * weight;
                xy += distanceX * distanceY * weight;
            }
        }
        if (!Double.isFinite(x + y + xx + yy + xy)) {
            return false;
        }
        count += selection.size();
        sumX = x;
        sumY = y;
        squaresX = xx;
        squaresY = yy;
        products = xy;
        return true;
    }

    @Override
    public void merge(Moments other) {
        if (count > 0 && other.count > 0) {
            double weight = (double) count * (double) other.count / (double) (count + other.count);
            accumulate(
                    meanX() - other.meanX(),
                    meanY() - other.meanY(),
                    weight,
                    Double.isFinite(sumX + other.sumX),
                    Double.isFinite(sumY + other.sumY));
        }
        count += other.count;
        sumX = FloatOperators.add(sumX, other.sumX);
        sumY = FloatOperators.add(sumY, other.sumY);
        squaresX = FloatOperators.add(squaresX, other.squaresX);
        squaresY = FloatOperators.add(squaresY, other.squaresY);
        products = FloatOperators.add(products, other.products);
    }

    private void accumulate(double distanceX, double distanceY, double weight, boolean finiteX, boolean finiteY) {
        squaresX = plus(squaresX, distanceX * distanceX * weight, finiteX);
        squaresY = plus(squaresY, distanceY * distanceY * weight, finiteY);
        products = plus(products, distanceX * distanceY * weight, finiteX && finiteY);
    }

    /// Distances from an infinite mean make no sense.
    private static double plus(double sum, double term, boolean finiteMean) {
        return finiteMean ? FloatRange.checked(sum + term, false, true) : Double.NaN;
    }

    @Override
    public @Nullable Object result() {
        return statistic.of(this);
    }

    @Override
    public long retainedBytes() {
        return RETAINED_BYTES;
    }

    @Nullable
    Double spread(Spread measure) {
        double variance = squaresX / (double) (count - measure.correction);
        return count <= measure.correction ? null : (measure.isRoot ? Math.sqrt(variance) : variance);
    }

    @Nullable
    Double covariance(int correction) {
        return count <= correction ? null : products / (double) (count - correction);
    }

    @Nullable
    Double correlation() {
        return squaresX == 0 || squaresY == 0 ? null : products / Math.sqrt(squaresX * squaresY);
    }

    @Nullable
    Double determination() {
        return squaresX == 0 ? null : (squaresY == 0 ? 1 : products * products / (squaresX * squaresY));
    }

    @Nullable
    Double slope() {
        return squaresX == 0 ? null : products / squaresX;
    }

    @Nullable
    Double intercept() {
        return squaresX == 0 ? null : (sumY - sumX * products / squaresX) / (double) count;
    }

    /// The statistics that `regr_avgx`, `regr_sxx` and their like show as they are, and that need a row.
    static Statistic plain(ToDoubleFunction<Moments> value) {
        return moments -> moments.count == 0 ? null : value.applyAsDouble(moments);
    }

    double meanX() {
        return sumX / (double) count;
    }

    double meanY() {
        return sumY / (double) count;
    }

    double squaresX() {
        return squaresX;
    }

    double squaresY() {
        return squaresY;
    }

    double products() {
        return products;
    }
}
