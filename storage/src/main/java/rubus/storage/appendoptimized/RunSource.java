package rubus.storage.appendoptimized;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.table.ScanColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Reads a stretch of rows after another, and decodes those of their *runs* that a subclass wants. A run is rows with
/// consecutive numbers, in one block, that are all deleted or all not.
abstract class RunSource implements BatchSource {
    /// The rows of a file whose ordinals are from `first` up to, but not including, `end`.
    record Stretch(SegmentFile file, long first, long end) {
        static Stretch all(SegmentFile file) {
            return new Stretch(file, 0, file.rows());
        }
    }

    private final FileReader reader;
    private final Batch out;
    private @Nullable TableView view;
    private Iterator<Stretch> stretches = Collections.emptyIterator();
    private @Nullable SegmentFile file;
    private int blockIndex;
    private long rowsInStretch;

    // The rest of the block, and the rest of the run, begin at `row`.
    private long row;
    private long blockEnd;
    private long runEnd;
    private boolean isHidden;

    /// @param out its leading vectors are for the columns
    RunSource(AppendOptimizedTable table, List<ScanColumn> columns, Batch out) {
        reader = new FileReader(table, columns);
        this.out = out;
    }

    final void read(TableView seen, List<Stretch> wanted) {
        view = seen;
        stretches = wanted.iterator();
        rowsInStretch = 0;
        row = 0;
        runEnd = 0;
    }

    /// How many rows at the start of a run are not wanted.
    ///
    /// @param range the visimap's row for the run
    abstract long skip(Visimap.Range range, boolean hidden, long rows);

    /// The most rows to take before [#skip] is asked again.
    int mostRows() {
        return Batch.MAX_ROWS;
    }

    /// Hears that rows from `first` on have been added to a batch.
    void took(Batch batch, int first, boolean live) {}

    @Override
    public @Nullable Batch next() {
        TableView seen = view;
        out.clear();
        while (seen != null && (row < runEnd || nextRun(seen))) {
            SegmentFile current = requireNonNull(file);
            row += skip(seen.range(current.number(), row), isHidden, runEnd - row);
            if (row < runEnd) {
                int first = out.size();
                row += reader.append(
                        row, (int) Math.min(runEnd - row, Math.min(mostRows(), Batch.MAX_ROWS - first)), out);
                took(out, first, !isHidden && current.isInUse());
                if (out.isFull()) {
                    break;
                }
            }
        }
        return out.size() == 0 ? null : out;
    }

    @Override
    public void close() {
        view = null;
    }

    private boolean nextRun(TableView seen) {
        if (rowsInStretch == 0) {
            if (!stretches.hasNext()) {
                return false;
            }
            begin(stretches.next(), seen);
        } else if (row == blockEnd) {
            seen.snapshot().transaction().cancellation().check();
            enter(blockIndex + 1, 0);
        }
        BitSet hidden = seen.range(requireNonNull(file).number(), row).hidden();
        int place = RowAddress.placeInRange(row);
        isHidden = hidden.get(place);
        int change = isHidden ? hidden.nextClearBit(place) : hidden.nextSetBit(place);
        long rows = Math.min(
                (change < 0 ? RowAddress.RANGE_ROWS : change) - place, Math.min(blockEnd - row, rowsInStretch));
        runEnd = row + rows;
        rowsInStretch -= rows;
        return true;
    }

    private void begin(Stretch stretch, TableView seen) {
        file = stretch.file;
        reader.open(stretch.file, seen.snapshot());
        int index = reader.anchor().holdingOrdinal(stretch.first);
        enter(index, stretch.first - reader.anchor().ordinalOf(index));
        rowsInStretch = stretch.end - stretch.first;
    }

    private void enter(int index, long skipped) {
        Block block = reader.anchor().get(index);
        blockIndex = index;
        row = block.firstRow() + skipped;
        blockEnd = block.endRow();
    }
}
