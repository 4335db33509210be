package rubus.storage.relation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTreeCursor;
import rubus.storage.btree.KeyRange;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockTag;
import rubus.storage.table.RowReader;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.KeyClaims;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// The unique indexes of an ON CONFLICT, which decide whether a row is inserted. It belongs to one thread.
///
/// A row is alone in a batch in the table's column order. Addresses name their segment.
public final class Arbiters {
    /// One index on one segment.
    private static final class Part {
        final Shard shard;
        final IndexSpec index;
        final BTreeCursor cursor;
        final KeyRange range;
        final IndexKeys keys;
        final Selection onlyRow = Selection.firstRows(1);
        final RowReader reader;

        Part(Shard shard, IndexSpec index) {
            this.shard = shard;
            this.index = index;
            cursor = shard.tree(index).cursor();
            range = new KeyRange(index.keys());
            keys = new IndexKeys(shard.table(), index, 0);
            reader = shard.table().reader(List.of(ScanColumn.Header.CTID));
        }

        /// Sets the range to the row's key, and tells whether that has to be unique.
        boolean aimAt(Transaction transaction, Batch row) {
            return !keys.compute(transaction, row, onlyRow).isEmpty() && index.aim(range, keys.batch(), 0);
        }
    }

    private final StoredRelation relation;
    private final List<List<Part>> partsBySegment;
    private final List<Part> aimed = new ArrayList<>();
    private final List<LockTag.IndexKey> claimed = new ArrayList<>();
    private final Batch found = new Batch(new LongVector());

    /// The index in which a rival was last found, and the address in its entry.
    private @Nullable Part contested;
    private long rivalEntry;

    /// While rows find their keys free, the look before claiming them is wasted.
    private boolean expectsFreeKeys;

    /// Everyone must list the indexes in the same order.
    public Arbiters(StoredRelation relation, List<Integer> indexes) {
        this.relation = relation;
        partsBySegment = relation.shardsToRead(RelationFile.COORDINATOR).stream()
                .map(shard -> indexes.stream()
                        .map(oid -> new Part(shard, relation.index(oid)))
                        .toList())
                .toList();
    }

    /// Runs `insert`, unless another row has one of the keys. It first waits for transactions that are adding
    /// or deleting such a row.
    public boolean insertIfFree(Transaction transaction, Batch row, Runnable insert) {
        aimed.clear();
        for (Part part : partsBySegment.get(partsBySegment.size() == 1 ? 0 : relation.segmentOf(row, 0))) {
            if (part.aimAt(transaction, row)) {
                aimed.add(part);
            }
        }
        while (true) {
            Presence rival = expectsFreeKeys ? Presence.ABSENT : findRival(transaction);
            if (rival == Presence.ABSENT) {
                rival = insertUnderClaims(transaction, insert);
            }
            expectsFreeKeys = rival == Presence.ABSENT;
            if (rival != Presence.IN_DOUBT) {
                return rival == Presence.ABSENT;
            }
            transaction.waitFor(requireNonNull(contested).reader.blocker());
        }
    }

    /// The version that a snapshot sees of the row that was last in the way, or [Tid#NONE].
    public long rivalIn(Snapshot snapshot) {
        Part part = requireNonNull(contested);
        found.clear();
        return part.reader.appendVisible(rivalEntry, snapshot, found) == Presence.PRESENT
                ? Tid.onSegment(found.longs(0).get(0), part.shard.segment())
                : Tid.NONE;
    }

    public boolean rivalRemains(Transaction transaction) {
        return requireNonNull(contested).reader.probe(rivalEntry, transaction) == Presence.PRESENT;
    }

    /// Whether a snapshot sees a version that [#rivalIn] has given.
    public boolean isVisible(long address, Snapshot snapshot) {
        found.clear();
        return requireNonNull(contested).reader.appendIfVisible(Tid.withoutSegment(address), snapshot, found);
    }

    private Presence insertUnderClaims(Transaction transaction, Runnable insert) {
        KeyClaims claims = transaction.manager().keyClaims();
        try {
            for (Part part : aimed) {
                LockTag.IndexKey key = part.shard.tree(part.index).claimOf(part.range.lowPrefix());
                claims.claim(transaction, key);
                claimed.add(key);
            }
            Presence rival = findRival(transaction);
            if (rival == Presence.ABSENT) {
                insert.run();
            }
            return rival;
        } finally {
            while (!claimed.isEmpty()) {
                claims.release(transaction, claimed.removeLast());
            }
        }
    }

    private Presence findRival(Transaction transaction) {
        for (Part part : aimed) {
            part.cursor.start(part.range, false);
            while (part.cursor.next()) {
                Presence presence = part.reader.probe(part.cursor.tid(), transaction);
                if (presence == Presence.PRESENT || presence == Presence.IN_DOUBT) {
                    contested = part;
                    rivalEntry = part.cursor.tid();
                    return presence;
                }
                if (presence == Presence.DEAD) {
                    part.cursor.kill();
                }
            }
        }
        return Presence.ABSENT;
    }
}
