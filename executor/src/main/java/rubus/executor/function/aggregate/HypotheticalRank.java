package rubus.executor.function.aggregate;

import java.util.HashSet;
import java.util.Set;
import rubus.catalog.function.CallSite;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Where a row would rank if it were added to a group. Counting the rows before it takes no sort.
final class HypotheticalRank implements GroupState<HypotheticalRank> {
    enum Measure {
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST
    }

    /// A direct argument, a sort key and two flags.
    private static final int ARGUMENTS_PER_KEY = 4;

    private static final int OVERHEAD_BYTES = 96;

    private final Measure measure;
    private final CallSite site;
    private final Set<Bytes> distinctBefore = new HashSet<>();
    private long distinctBytes;
    private long rows;
    private long before;
    private long peers;

    HypotheticalRank(Measure measure, CallSite site) {
        this.measure = measure;
        this.site = site;
    }

    @Override
    public void add(Vector[] arguments, int row) {
        int keys = arguments.length / ARGUMENTS_PER_KEY;
        BytesBuilder hypothetical = new BytesBuilder();
        BytesBuilder actual = new BytesBuilder();
        for (int i = 0; i < keys; i++) {
            int flags = 2 * (keys + i);
            KeyColumn key = new KeyColumn(
                    i,
                    site.argumentType(i),
                    ((LongVector) arguments[flags]).getBoolean(row),
                    ((LongVector) arguments[flags + 1]).getBoolean(row));
            key.write(arguments[i], row, hypothetical);
            key.write(arguments[keys + i], row, actual);
        }
        int order = actual.view().compareTo(hypothetical.view());
        rows++;
        before += order < 0 ? 1 : 0;
        peers += order == 0 ? 1 : 0;
        if (order < 0 && measure == Measure.DENSE_RANK) {
            remember(actual.view());
        }
    }

    @Override
    public void merge(HypotheticalRank other) {
        rows += other.rows;
        before += other.before;
        peers += other.peers;
        other.distinctBefore.forEach(this::remember);
    }

    private void remember(Bytes key) {
        distinctBytes += distinctBefore.add(key) ? OVERHEAD_BYTES + key.array().length : 0;
    }

    @Override
    public Object result() {
        return switch (measure) {
            case RANK -> before + 1;
            case DENSE_RANK -> distinctBefore.size() + 1L;
            case PERCENT_RANK -> (double) before / (double) Math.max(rows, 1);
            case CUME_DIST -> (double) (before + peers + 1) / (double) (rows + 1);
        };
    }

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + distinctBytes;
    }
}
