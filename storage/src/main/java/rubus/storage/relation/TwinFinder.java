package rubus.storage.relation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTreeCursor;
import rubus.storage.btree.KeyRange;
import rubus.storage.sort.RowCodec;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableWriter;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.BytesBuilder;

/// Finds, on one further segment of a replicated table, the *twin* of a row that has just been changed on the first.
///
/// Concurrent inserts and vacuums make addresses differ between copies, so a twin is known by its values. Equal rows
/// stand in for one another: it is enough that each writer claims a different one, which it does by locking it. As
/// each has won a row on the first segment, there is one left for each. So a snapshot sees all copies alike.
///
/// It tries the same address, then a unique index, and last a hash table of the copy, made once for a statement.
final class TwinFinder {
    /// A twin that others hold is usually theirs for good, so it is waited for only when looking again does not help.
    private static final int ATTEMPTS_WITHOUT_WAITING = 2;

    private record Command(long xid, int id) {}

    private record KeySearch(IndexSpec index, BTreeCursor cursor, KeyRange range) {}

    private final Shard shard;
    private final TableWriter writer;
    private final int width;
    /// Every column, and then the address.
    private final List<ScanColumn> columns;

    private final RowReader reader;
    private final Batch candidate;
    private final RowCodec codec;
    private final BytesBuilder wanted = new BytesBuilder();
    private final BytesBuilder found = new BytesBuilder();
    private final @Nullable KeySearch byKey;

    private Map<Integer, ArrayDeque<Long>> byHash = Map.of();
    /// The statement for which [#byHash] was made.
    private @Nullable Command hashedFor;
    /// Whether, since then, another transaction has been found to have taken a twin.
    private boolean contended;

    TwinFinder(Shard shard, List<IndexSpec> indexes) {
        this.shard = shard;
        writer = shard.table().writer();
        columns = new ArrayList<>(WholeRows.columnsOf(shard.table()));
        width = columns.size();
        codec = new RowCodec(shard.table().spec().columns().stream()
                .map(column -> column.type().representation())
                .toList());
        columns.add(ScanColumn.Header.CTID);
        reader = shard.table().reader(columns);
        candidate = shard.table().newBatch(columns);
        byKey = indexes.stream()
                .filter(index -> index.identifiesRows() && index.state() == IndexSpec.State.VALID)
                .findFirst()
                .map(index -> new KeySearch(index, shard.tree(index).cursor(), new KeyRange(index.keys())))
                .orElse(null);
    }

    /// Locks a twin of the one row in `original`, and returns its address. There is none only if a utility connection
    /// has made the copies differ.
    ///
    /// @param isNewer whether the row is newer than the statement's snapshot
    long claim(Snapshot statement, Batch original, long originalTid, boolean isNewer, RowLockMode mode) {
        wanted.clear();
        codec.write(original, 0, wanted);
        for (int attempt = 0; ; attempt++) {
            try (Snapshot latest = statement.transaction().latestSnapshot()) {
                Claim claim = new Claim(latest, mode, attempt < ATTEMPTS_WITHOUT_WAITING);
                if (claim.at(originalTid)) {
                    return claim.tid();
                }
                if (byKey != null && hasWholeKey(byKey, original)) {
                    if (claim.through(byKey)) {
                        return claim.tid();
                    }
                } else if (claimByHash(claim, statement, isNewer)) {
                    return claim.tid();
                }
                if (!claim.lostOne) {
                    return Tid.NONE;
                }
            }
        }
    }

    private static boolean hasWholeKey(KeySearch lookup, Batch original) {
        lookup.range.clear();
        for (KeyColumn part : lookup.index.keys()) {
            lookup.range.equalTo(original.column(part.column()), 0);
        }
        return !lookup.range.isEmpty();
    }

    private boolean claimByHash(Claim claim, Snapshot statement, boolean isNewer) {
        Command command = new Command(statement.transaction().xid(), statement.commandId());
        if (command.equals(hashedFor)) {
            if (claim.among(byHash.get(PostgresHash.ofBytes(wanted.view())))) {
                return true;
            }
            if (!isNewer && !contended) {
                return false;
            }
        }
        hashRows(claim.latest);
        hashedFor = command;
        contended = false;
        return claim.among(byHash.get(PostgresHash.ofBytes(wanted.view())));
    }

    private void hashRows(Snapshot snapshot) {
        byHash = new HashMap<>();
        try (BatchSource rows = shard.table().scan(snapshot, columns)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    found.clear();
                    codec.write(batch, row, found);
                    byHash.computeIfAbsent(PostgresHash.ofBytes(found.view()), _ -> new ArrayDeque<>(1))
                            .add(batch.longs(width).get(row));
                }
            }
        }
    }

    /// One attempt, under one snapshot.
    private final class Claim {
        private final Snapshot latest;
        private final RowLockMode mode;
        private final WaitPolicy policy;
        /// Whether another transaction had taken a twin.
        private boolean lostOne;

        Claim(Snapshot latest, RowLockMode mode, boolean skipsLocked) {
            this.latest = latest;
            this.mode = mode;
            policy = skipsLocked ? WaitPolicy.SKIP : WaitPolicy.WAIT;
        }

        long tid() {
            return candidate.longs(width).get(0);
        }

        boolean at(long tid) {
            candidate.clear();
            return reader.appendIfVisible(tid, latest, candidate) && isTwin() && lock();
        }

        boolean through(KeySearch lookup) {
            lookup.cursor.start(lookup.range, false);
            while (lookup.cursor.next()) {
                candidate.clear();
                reader.appendVisible(lookup.cursor.tid(), latest, candidate);
                if (candidate.size() > 0 && isTwin() && lock()) {
                    return true;
                }
            }
            return false;
        }

        /// Uses up the addresses that it tries, except those of other rows with the same hash.
        boolean among(@Nullable ArrayDeque<Long> tids) {
            if (tids == null) {
                return false;
            }
            for (int left = tids.size(); left > 0; left--) {
                long tid = tids.remove();
                candidate.clear();
                if (!reader.appendIfVisible(tid, latest, candidate)) {
                    contended = true;
                } else if (!isTwin()) {
                    tids.add(tid);
                } else if (lock()) {
                    return true;
                }
            }
            return false;
        }

        private boolean isTwin() {
            found.clear();
            codec.write(candidate, 0, found);
            return found.view().equals(wanted.view());
        }

        private boolean lock() {
            Transaction transaction = latest.transaction();
            WriteOutcome outcome = writer.lock(transaction, tid(), latest, mode, policy, false);
            if (outcome != WriteOutcome.DONE && outcome != WriteOutcome.SELF_MODIFIED) {
                lostOne = true;
                contended = true;
            }
            return outcome == WriteOutcome.DONE;
        }
    }
}
