package rubus.pax.store;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.SideRow;
import rubus.storage.table.SideTable;
import rubus.storage.table.TableSpec;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// The table's `pg_pax_blocks_N`: a heap table with a row for each file.
public final class Manifest {
    public static final String PREFIX = "pg_pax_blocks";

    private final SideTable rows;

    private final SettledEntries settled;

    Manifest(TableSpec spec, SettledEntries settled) {
        this.settled = settled;
        rows = spec.side(PREFIX);
    }

    /// The files that a snapshot sees, by number.
    public List<FileEntry> files(Snapshot snapshot) {
        return rows.all(snapshot).stream()
                .map(FileEntry::of)
                .sorted(Comparator.comparingInt(FileEntry::number))
                .toList();
    }

    /// The files as all that has committed, and the transaction itself, have left them.
    public List<FileEntry> latestFiles(Transaction transaction) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return files(snapshot);
        }
    }

    public @Nullable FileEntry find(Snapshot snapshot, int number) {
        return settled.find(snapshot, number, () -> {
            SideRow row = rows.last(snapshot, number);
            return row == null ? null : FileEntry.of(row);
        });
    }

    public @Nullable FileEntry findLatest(Transaction transaction, int number) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return find(snapshot, number);
        }
    }

    /// Adds a file; if `frozen`, for every snapshot at once.
    public void add(Transaction transaction, FileEntry file, boolean frozen) {
        if (frozen) {
            rows.insertFrozen(transaction, file.row());
        } else {
            rows.insert(transaction, file.row());
        }
    }

    void replace(Transaction transaction, FileEntry next) {
        settled.unsettle(transaction);
        rows.update(transaction, next.row());
    }

    void remove(Transaction transaction, FileEntry file) {
        settled.unsettle(transaction);
        rows.delete(transaction, file.row());
    }
}
