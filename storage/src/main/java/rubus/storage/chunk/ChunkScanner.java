package rubus.storage.chunk;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.filter.Range;
import rubus.storage.filter.RowTest;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Screening;
import rubus.storage.filter.Zone;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Turns groups of rows into batches, leaving out rows that are hidden and rows that fail the scan's tests.
///
/// A group is first judged by its chunks' bounds. Each test then sees only the rows that the earlier ones left, and
/// the tests that remove most for least go first. A column is expanded only for the rows that still need it, and not
/// fetched if there are none. It belongs to one thread and can be reused.
public final class ChunkScanner implements BatchSource {

    private static final int NONE = -1;

    private final int[] tableColumns;
    private final ChunkReader[] readers;
    private final @Nullable Chunk[] chunks;
    private final Batch batch;
    private final Sieve sieve = new Sieve();
    private final Zone zone = new GroupZone();
    private final List<Chunk> expanded = new ArrayList<>();
    private List<Step> steps = new ArrayList<>();
    private int[] wanted;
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
        wanted = IntStream.range(0, readers.length).toArray();
    }

    /// Sets the tests for the groups to come.
    ///
    /// @param summary that of the screening, in this pass
    public void restrict(Screening screening, ScanFilter.And summary) {
        filter = summary;
        counters = screening.counters();
        wanted = screening.wanted().stream().toArray();
        steps = Step.of(screening.tests(), summary.operands());
    }

    /// Makes [#next] yield the rows of a group, and returns how many of them are not hidden. All the chunks that are
    /// needed are fetched here, and if that fails nothing has been counted.
    public int start(RowGroup rows) {
        close();
        group = rows;
        sieve.reset(rows.rowCount(), rows.hiddenRows());
        int visible = sieve.count();
        boolean skipped = visible == 0 || !filter.mayBeTrue(zone);
        int removedEarly = skipped ? 0 : sift();
        for (int i = 0; !skipped && sieve.count() > 0 && i < wanted.length; i++) {
            chunk(wanted[i]);
        }
        counters.add("Chunks Scanned", skipped ? 0 : 1);
        counters.add("Chunks Skipped", skipped ? 1 : 0);
        counters.removeRows(skipped ? visible : visible - sieve.count() - removedEarly);
        if (removedEarly > 0) {
            counters.add(ScanCounters.REMOVED_EARLY, removedEarly);
        }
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
        delivered += rows.count();
        return read(wanted, rows);
    }

    /// Lets go of the group.
    @Override
    public void close() {
        group = null;
        delivered = 0;
        Arrays.fill(chunks, null);
    }

    /// Applies the tests, and returns how many rows the optional ones removed.
    private int sift() {
        steps.removeIf(Step::isGivenUp);
        steps.sort(Comparator.comparingDouble(Step::rank));
        int removedEarly = 0;
        for (int i = 0; i < steps.size() && sieve.count() > 0; i++) {
            Step step = steps.get(i);
            int before = sieve.count();
            int[] positions = step.tests.getFirst().positions();
            expanded.clear();
            if (positions.length != 1 || !step.applyBounds(chunk(positions[0]), sieve)) {
                step.tests.forEach(this::apply);
            }
            step.record(before, before - sieve.count(), expanded);
            removedEarly += step.isOptional() ? before - sieve.count() : 0;
        }
        return removedEarly;
    }

    private void apply(RowTest test) {
        int[] positions = test.positions();
        if (positions.length == 1
                && test.cannotFail()
                && chunk(positions[0]) instanceof DictionaryChunk dictionary
                && dictionary.entryCount() < sieve.count()) {
            readers[positions[0]].showEntries(dictionary);
            batch.setSize(dictionary.entryCount());
            sieve.keepEntries(dictionary, test, batch);
            return;
        }
        for (int position : positions) {
            expanded.add(chunk(position));
        }
        sieve.keepPassing(test, rows -> read(positions, rows));
    }

    private Batch read(int[] positions, Rows rows) {
        for (int position : positions) {
            chunk(position).read(rows, readers[position]);
        }
        batch.setSize(rows.count());
        return batch;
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
