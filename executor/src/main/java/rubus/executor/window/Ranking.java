package rubus.executor.window;

import static rubus.storage.error.SqlState.INVALID_ARGUMENT_FOR_NTILE;

import rubus.catalog.function.Function.Window.Kind;
import rubus.storage.error.SqlException;
import rubus.storage.sort.RowPages.Page;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The functions of a row's position alone.
final class Ranking implements WindowKernel {
    private final Kind kind;
    private final Runs partitions;
    private final Runs peers;
    private final int[] arguments;

    /// What the partition's first row said: the number of its peer group, or of buckets, of which 0 stands for NULL.
    private long atStart;

    Ranking(Kind kind, SortedRows rows, int[] arguments) {
        this.kind = kind;
        this.partitions = rows.partitions();
        this.peers = rows.peers();
        this.arguments = arguments;
    }

    boolean needsPartitionSize() {
        return kind == Kind.PERCENT_RANK || kind == Kind.CUME_DIST || kind == Kind.NTILE;
    }

    @Override
    public void evaluate(Page page, Vector out) {
        LongVector results = (LongVector) out;
        LongVector groups = page.rows().longs(peers.column());
        for (int row = 0; row < page.rows().size(); row++) {
            long start = partitions.starts[row];
            long before = page.first() + row - start;
            long size = partitions.ends[row] - start;
            if (before == 0) {
                atStart = kind == Kind.NTILE ? buckets(page.rows().longs(arguments[0]), row) : groups.get(row);
            }
            switch (kind) {
                case ROW_NUMBER -> results.set(row, before + 1);
                case RANK -> results.set(row, peers.starts[row] - start + 1);
                case DENSE_RANK -> results.set(row, groups.get(row) - atStart + 1);
                case PERCENT_RANK ->
                    results.setDouble(row, (double) (peers.starts[row] - start) / (double) Math.max(1, size - 1));
                case CUME_DIST -> results.setDouble(row, (double) (peers.ends[row] - start) / (double) size);
                default -> {
                    if (atStart == 0) {
                        results.setNull(row);
                    } else {
                        results.set(row, bucket(before, size, atStart));
                    }
                }
            }
        }
    }

    private static long buckets(LongVector counts, int row) {
        if (counts.isNull(row)) {
            return 0;
        }
        if (counts.get(row) <= 0) {
            throw new SqlException(INVALID_ARGUMENT_FOR_NTILE, "argument of ntile must be greater than zero");
        }
        return counts.get(row);
    }

    /// The rows that are left over make the first buckets one larger.
    private static long bucket(long before, long rows, long buckets) {
        long size = rows / buckets;
        long larger = rows % buckets;
        return 1 + (before < larger * (size + 1) ? before / (size + 1) : (before - larger) / size);
    }
}
