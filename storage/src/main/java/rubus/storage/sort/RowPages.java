package rubus.storage.sort;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Representation;

/// Keeps copies of batches, to be read by row number, counted from 0. What the budget refuses goes to a file.
public final class RowPages implements AutoCloseable {
    /// So many pages stay in memory whatever the budget says, and so many more are kept once they have been read back.
    private static final int GUARANTEED_PAGES = 8;

    /// One batch and the number of its first row. It never changes, and stays valid for whoever holds it.
    public record Page(long first, Batch rows) {
        public long end() {
            return first + rows.size();
        }
    }

    private record Entry(long first, int rows, @Nullable Page resident, SpillFile.@Nullable Block block) {}

    private final RowCodec codec;
    private final Workspace workspace;
    private final Reservation memory;
    private final SpillFile file;
    private final BytesBuilder packed = new BytesBuilder();
    private final TreeMap<Long, Entry> entries = new TreeMap<>();
    private final LinkedHashMap<Long, Page> readBack = new LinkedHashMap<>();
    private long residentBytes;
    private int spilledPages;
    private long size;

    public RowPages(List<Representation> columns, Workspace workspace) {
        this.workspace = workspace;
        codec = new RowCodec(columns);
        memory = new Reservation(workspace.memory(), 0);
        file = new SpillFile(workspace.files());
    }

    /// How many rows have been added, whether or not they are still kept.
    public long size() {
        return size;
    }

    public void append(Batch batch) {
        Batch copy = codec.newBatch();
        copy.appendAll(batch);
        if (memory.covers(residentBytes + copy.retainedBytes()) || entries.size() < GUARANTEED_PAGES) {
            residentBytes += copy.retainedBytes();
            entries.put(size, new Entry(size, copy.size(), new Page(size, copy), null));
        } else {
            packed.clear();
            for (int row = 0; row < copy.size(); row++) {
                codec.write(copy, row, packed);
            }
            entries.put(size, new Entry(size, copy.size(), null, file.append(packed.view())));
            spilledPages++;
        }
        size += copy.size();
    }

    public Page pageOf(long row) {
        workspace.cancellation().check();
        Entry entry = entries.floorEntry(row).getValue();
        if (entry.resident != null) {
            return entry.resident;
        }
        Page page = readBack.computeIfAbsent(entry.first, _ -> unpack(entry));
        readBack.putLast(entry.first, page);
        if (readBack.size() > GUARANTEED_PAGES) {
            readBack.pollFirstEntry();
        }
        return page;
    }

    /// Says that no row before this one will be read again.
    public void discardBefore(long row) {
        while (!entries.isEmpty() && entries.firstKey() + entries.firstEntry().getValue().rows <= row) {
            Page resident = entries.pollFirstEntry().getValue().resident;
            if (resident != null) {
                residentBytes -= resident.rows.retainedBytes();
            } else if (--spilledPages == 0) {
                file.close();
            }
        }
    }

    @Override
    public void close() {
        discardBefore(size);
        readBack.clear();
        memory.release();
    }

    private Page unpack(Entry entry) {
        file.read(requireNonNull(entry.block), packed);
        Batch rows = codec.newBatch();
        rows.reserve(entry.rows);
        for (int row = 0, at = 0; row < entry.rows; row++) {
            at = codec.read(packed.array(), at, rows, row);
        }
        rows.setSize(entry.rows);
        return new Page(entry.first, rows);
    }
}
