package rubus.storage.appendoptimized;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableSample;
import rubus.storage.vector.Batch;

/// Picks rows for ANALYZE. The books say exactly how many are live, so it draws their places beforehand and reads only
/// the blocks that hold them.
final class Sampler extends RunSource {
    /// How many live rows come before each that is picked, in rising order.
    private final long[] picks;

    private int taken;
    private long passed;

    private Sampler(AppendOptimizedTable table, List<ScanColumn> columns, long[] picks) {
        super(table, columns, table.newBatch(columns));
        this.picks = picks;
    }

    static TableSample sample(
            AppendOptimizedTable table, TableView view, List<ScanColumn> columns, int rows, RandomGenerator random) {
        TableView.Census census = view.census();
        Sampler sampler = new Sampler(table, columns, draw(census.live(), rows, random));
        sampler.read(view, view.filesInUse().stream().map(Stretch::all).toList());
        return new TableSample(sampler, (double) census.live(), (double) census.dead());
    }

    @Override
    long skip(Visimap.Range range, boolean hidden, long rows) {
        if (hidden || taken == picks.length) {
            return rows;
        }
        long skipped = Math.min(rows, picks[taken] - passed);
        passed += skipped;
        return skipped;
    }

    @Override
    int mostRows() {
        return 1;
    }

    @Override
    void took(Batch batch, int first, boolean live) {
        taken++;
        passed++;
    }

    /// Floyd's algorithm.
    private static long[] draw(long population, int wanted, RandomGenerator random) {
        if (population <= wanted) {
            return LongStream.range(0, population).toArray();
        }
        Set<Long> drawn = HashSet.newHashSet(wanted);
        for (long limit = Math.max(0, population - wanted); limit < population; limit++) {
            if (!drawn.add(random.nextLong(limit + 1))) {
                drawn.add(limit);
            }
        }
        return drawn.stream().mapToLong(Long::longValue).sorted().toArray();
    }
}
