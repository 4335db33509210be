package rubus.pax.read;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rubus.pax.format.ReadBuffer;
import rubus.pax.store.Deletion;
import rubus.pax.store.FileEntry;
import rubus.pax.store.NewFile;
import rubus.pax.store.RowAddress;
import rubus.pax.store.Store;
import rubus.storage.chunk.Chunk;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;
import rubus.storage.vector.Batch;

/// Fetches single rows through the chunk cache.
public final class PaxReader implements RowReader {
    /// A file as one snapshot sees it.
    private record VisibleFile(FileEntry entry, BitSet deleted) {}

    private final Store store;
    private final List<ScanColumn> columns;

    /// What has been looked up under [#view].
    private final Map<Integer, Optional<VisibleFile>> files = new HashMap<>();

    /// For each of the columns, its chunk of the rows from [#chunksStart] up to [#chunksEnd], once it has been needed.
    private final @Nullable Chunk[] chunks;

    private @Nullable FileEntry chunksFile;
    private int chunksStart;
    private int chunksEnd;
    private @Nullable VisibleFile lastFile;
    private @Nullable Snapshot view;
    private long blocker;

    public PaxReader(Store store, List<ScanColumn> columns) {
        this.store = store;
        this.columns = columns;
        this.chunks = new Chunk[columns.size()];
    }

    @Override
    public Presence appendVisible(long indexTid, Snapshot snapshot, Batch out) {
        VisibleFile file = visibleFile(RowAddress.file(indexTid), snapshot);
        int row = RowAddress.row(indexTid);
        if (file == null || row >= file.entry.rows()) {
            return Presence.ABSENT;
        }
        if (file.deleted.get(row)) {
            return snapshot.transaction().manager().isBelowHorizon(file.entry.xmin()) ? Presence.DEAD : Presence.ABSENT;
        }
        append(file.entry, row, out);
        return Presence.PRESENT;
    }

    @Override
    public boolean appendIfVisible(long tid, Snapshot snapshot, Batch out) {
        return appendVisible(tid, snapshot, out) == Presence.PRESENT;
    }

    @Override
    public boolean appendVersion(long tid, Batch out) {
        int number = RowAddress.file(tid);
        NewFile own = store.shared().newFile(number);
        FileEntry file = own != null
                ? own.finish()
                : store.readCommitted(snapshot -> store.manifest().find(snapshot, number));
        if (file == null || RowAddress.row(tid) >= file.rows()) {
            return false;
        }
        append(file, RowAddress.row(tid), out);
        return true;
    }

    /// Work in progress is looked at before the manifest, since it is listed until after its commit is visible.
    @Override
    public Presence probe(long indexTid, Transaction transaction) {
        int number = RowAddress.file(indexTid);
        int row = RowAddress.row(indexTid);
        Deletion deletion = store.shared().deletion(number);
        boolean isGoing = deletion != null && deletion.includes(row);
        if (isGoing && transaction.owns(requireNonNull(deletion).xid())) {
            return Presence.ABSENT;
        }
        NewFile added = store.shared().newFile(number);
        if (added != null && !transaction.owns(added.xid()) && isRunning(added.xid(), transaction)) {
            blocker = added.xid();
            return Presence.IN_DOUBT;
        }
        if (added != null && transaction.owns(added.xid()) && added.entry() == null) {
            return Presence.PRESENT;
        }
        boolean isUndecided = isGoing && isRunning(requireNonNull(deletion).xid(), transaction);
        try (Snapshot latest = transaction.latestSnapshot()) {
            FileEntry file = store.manifest().find(latest, number);
            if (file == null || store.deleted(file).get(row)) {
                return Presence.ABSENT;
            }
        }
        blocker = isUndecided ? requireNonNull(deletion).xid() : Xid.INVALID;
        return isUndecided ? Presence.IN_DOUBT : Presence.PRESENT;
    }

    @Override
    public long blocker() {
        return blocker;
    }

    private static boolean isRunning(long xid, Transaction transaction) {
        try (Snapshot latest = transaction.latestSnapshot()) {
            return latest.isRunning(xid);
        }
    }

    private @Nullable VisibleFile visibleFile(int number, Snapshot snapshot) {
        if (view == null || !snapshot.isSameViewAs(view)) {
            view = snapshot;
            files.clear();
            lastFile = null;

            if (snapshot.serializable() != null) {
                // The row may be moved to another file and changed there, so the whole manifest counts as read.
                store.manifest().files(snapshot);
            }
        }
        if (lastFile == null || lastFile.entry.number() != number) {
            lastFile = files.computeIfAbsent(
                            number,
                            _ -> Optional.ofNullable(store.manifest().find(snapshot, number))
                                    .map(entry -> new VisibleFile(entry, store.deleted(entry))))
                    .orElse(null);
        }
        return lastFile;
    }

    private void append(FileEntry file, int row, Batch out) {
        int outRow = out.addRow();
        if (file != chunksFile || row < chunksStart || row >= chunksEnd) {
            Arrays.fill(chunks, null);
            chunksEnd = 0;
        }
        GroupReader group = null;
        for (int position = 0; position < chunks.length; position++) {
            Chunk chunk = chunks[position];
            if (chunk == null) {
                group = group != null ? group : turnTo(file, row);
                ScanColumn wanted = columns.get(position);
                if (!group.isStored(wanted)) {
                    group.read(wanted, row, 1, out.column(position), outRow);
                    continue;
                }
                chunk = group.fetch(wanted, row);
                chunks[position] = chunk;
            }
            chunk.copy(row - chunksStart, out.column(position), outRow);
        }
    }

    private GroupReader turnTo(FileEntry file, int row) {
        GroupReader group = GroupReader.around(null, store, file, row, new ReadBuffer(0));
        chunksFile = file;
        chunksStart = group.chunkStart(row);
        chunksEnd = group.chunkEnd(row);
        return group;
    }
}
