package rubus.pax.read;

import java.util.ArrayList;
import java.util.List;
import rubus.pax.store.FileEntry;
import rubus.pax.store.Store;
import rubus.storage.chunk.Chunk;
import rubus.storage.table.TableScan;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// The files that a snapshot sees. A morsel is consecutive groups, of one file or several.
public final class PaxScan implements TableScan {
    private static final int MORSEL_ROWS = 2 * Chunk.ROWS;

    /// Opening a group costs about as much as reading this many rows.
    private static final int ROWS_PER_GROUP_OPENED = 256;

    /// A group of the `file`th file.
    record Position(int file, int group) {}

    private final Snapshot snapshot;
    private final List<FileEntry> files;

    /// Where each morsel begins, and then where the last ends.
    private final List<Position> bounds = new ArrayList<>();

    public PaxScan(Store store, Snapshot snapshot) {
        this.snapshot = snapshot;
        this.files = store.manifest().files(snapshot);
        long cost = MORSEL_ROWS;
        for (int file = 0; file < files.size(); file++) {
            FileEntry entry = files.get(file);
            for (int group = 0; group < entry.groups(); group++) {
                if (cost >= MORSEL_ROWS) {
                    bounds.add(new Position(file, group));
                    cost = 0;
                }
                cost += entry.rows() / entry.groups() + ROWS_PER_GROUP_OPENED;
            }
        }
        bounds.add(new Position(files.size(), 0));
    }

    @Override
    public int morselCount() {
        return bounds.size() - 1;
    }

    Transaction transaction() {
        return snapshot.transaction();
    }

    FileEntry file(int index) {
        return files.get(index);
    }

    Position start(int morsel) {
        return bounds.get(morsel);
    }
}
