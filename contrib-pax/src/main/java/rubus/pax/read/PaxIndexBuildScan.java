package rubus.pax.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.pax.store.FileEntry;
import rubus.pax.store.RowAddress;
import rubus.pax.store.Store;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The rows of the current files that any snapshot may see.
///
/// Retired files are left out, although old snapshots still read them, so those snapshots must not use the index.
public final class PaxIndexBuildScan implements IndexBuildScan {
    private final Map<Integer, BitSet> deleted = new HashMap<>();
    private final FileRows rows;
    private final boolean hasRetiredFiles;
    private final LongVector live = new LongVector();
    private final Batch batch;

    public PaxIndexBuildScan(Store store, Transaction transaction, List<ScanColumn> columns) {
        List<FileRows.Source> sources = new ArrayList<>();
        for (FileEntry file : store.manifest().latestFiles(transaction)) {
            BitSet hidden = store.deleted(file);
            deleted.put(file.number(), hidden);
            sources.add(new FileRows.Source(
                    file, transaction.manager().isBelowHorizon(file.xmin()) ? hidden : new BitSet(0)));
        }
        hasRetiredFiles = store.hasRetiredData();
        rows = new FileRows(store, transaction, columns, sources);
        batch = new Batch(Collections.nCopies(columns.size() + 2, live).toArray(Vector[]::new));
    }

    @Override
    public @Nullable Batch next() {
        Batch read = rows.next();
        if (read == null) {
            return null;
        }
        LongVector addresses = read.longs(read.width() - 1);
        BitSet hidden = requireNonNull(deleted.get(RowAddress.file(addresses.get(0))));
        live.reset(read.size());
        for (int row = 0; row < read.size(); row++) {
            live.setBoolean(row, !hidden.get(RowAddress.row(addresses.get(row))));
        }
        for (int column = 0; column < read.width(); column++) {
            batch.setColumn(column, read.column(column));
        }
        batch.setSize(read.size());
        return batch;
    }

    @Override
    public boolean omittedOldVersions() {
        return hasRetiredFiles;
    }
}
