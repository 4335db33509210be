package rubus.storage.chunk;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.filter.Range;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Zone;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Turns groups of rows into batches, leaving out rows that are hidden and rows that the filter is sure to remove.
///
/// The chunks that the filter mentions are fetched first. If their bounds rule the group out, or their values do, the
/// others are never asked for. It belongs to one thread and can be reused.
public final class ChunkScanner implements BatchSource {
    /// A part of the filter that must hold by itself, and the position of the only column that it mentions.
    private record Condition(ScanFilter filter, int position) {}

    private static final int NONE = -1;

    private final int[] tableColumns;
    private final ChunkReader[] readers;
    private final @Nullable Chunk[] chunks;
    private final Batch batch;
    private final Sieve sieve = new Sieve();
    private final Zone zone = new GroupZone();
    private final List<Condition> conditions = new ArrayList<>();
    private ScanFilter filter = new ScanFilter.Unknown();
    private ScanCounters counters = ScanCounters.NONE;
    private @Nullable RowGroup group;
    private int delivered;

    /// A scanner that takes over `batch`, an empty batch with the scan's columns.
    ///
    /// @param tableColumns for each, the table column whose values it holds, or −1 if it holds anything else
    public ChunkScanner(Batch batch, int[] tableColumns) {
        this.batch = batch;
        this.tableColumns = tableColumns;
        readers = new ChunkReader[batch.width()];
        Arrays.setAll(readers, position -> new ChunkReader(batch.column(position)));
        chunks = new Chunk[readers.length];
    }

    /// Sets the filter for the groups to come, and where they are counted.
    public void restrict(ScanFilter newFilter, ScanCounters newCounters) {
        filter = newFilter;
        counters = newCounters;
        conditions.clear();
        addConditions(newFilter);
    }

    /// Makes [#next] yield the rows of a group, and returns how many of them are not hidden. All the chunks that are
    /// needed are fetched here, and if that fails nothing has been counted.
    public int start(RowGroup rows) {
        close();
        group = rows;
        sieve.reset(rows.rowCount(), rows.hiddenRows());
        int visible = sieve.count();
        boolean skipped = visible == 0 || !filter.mayBeTrue(zone);
        for (int i = 0; !skipped && sieve.count() > 0 && i < conditions.size(); i++) {
            sieve.apply(conditions.get(i).filter, chunk(conditions.get(i).position));
        }
        for (int position = 0; !skipped && sieve.count() > 0 && position < chunks.length; position++) {
            chunk(position);
        }
        counters.add("Chunks Scanned", skipped ? 0 : 1);
        counters.add("Chunks Skipped", skipped ? 1 : 0);
        counters.removeRows(skipped ? visible : visible - sieve.count());
        if (skipped) {
            close();
        }
        return visible;
    }

    /// The next rows of the group, valid until the next call; or null once there are no more.
    @Override
    public @Nullable Batch next() {
        if (group == null || delivered == sieve.count()) {
            return null;
        }
        Rows rows = sieve.batch(delivered);
        for (int position = 0; position < readers.length; position++) {
            chunk(position).read(rows, readers[position]);
        }
        delivered += rows.count();
        batch.setSize(rows.count());
        return batch;
    }

    /// Lets go of the group.
    @Override
    public void close() {
        group = null;
        delivered = 0;
        Arrays.fill(chunks, null);
    }

    private void addConditions(ScanFilter part) {
        if (part instanceof ScanFilter.And(List<ScanFilter> operands)) {
            operands.forEach(this::addConditions);
            return;
        }
        BitSet columns = new BitSet();
        part.collectColumns(columns);
        int position = columns.cardinality() == 1 ? positionOf(columns.nextSetBit(0)) : NONE;
        if (position != NONE) {
            conditions.add(new Condition(part, position));
        }
    }

    private int positionOf(int column) {
        for (int position = 0; position < tableColumns.length; position++) {
            if (tableColumns[position] == column) {
                return position;
            }
        }
        return NONE;
    }

    private Chunk chunk(int position) {
        Chunk chunk = chunks[position];
        if (chunk == null) {
            chunk = requireNonNull(group).chunk(position);
            chunks[position] = chunk;
        }
        return chunk;
    }

    /// The current group. Nothing is known of a column that the scan does not read.
    private final class GroupZone implements Zone {
        @Override
        public boolean mayHaveNulls(int column) {
            int position = positionOf(column);
            return position == NONE || chunk(position).hasNulls();
        }

        @Override
        public boolean mayHaveValues(int column) {
            int position = positionOf(column);
            return position == NONE || chunk(position).hasValues();
        }

        @Override
        public @Nullable Range range(int column) {
            int position = positionOf(column);
            return position == NONE ? null : chunk(position).range();
        }
    }
}
