package rubus.storage.transaction;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The work that a transaction has put off until its commit, and what `SET CONSTRAINTS` has said. A rollback to a
/// savepoint restores both.
public final class DeferredWork {
    /// A constraint that can be deferred.
    ///
    /// @param initially whether it is unless the transaction says otherwise
    public record Deferral(int constraint, boolean initially) {}

    private record Opening(Object key, long xid) {}

    private record Modes(@Nullable Boolean all, Map<Integer, Boolean> named) {}

    private final class Entry implements TransactionListener {
        final Deferral deferral;
        final PendingWork work;
        boolean isDone;

        Entry(Deferral deferral, PendingWork work) {
            this.deferral = deferral;
            this.work = work;
        }

        @Override
        public void committed() {
            work.close();
        }

        @Override
        public void aborted() {
            entries.removeLast();
            firstWaiting = Math.min(firstWaiting, entries.size());
            work.close();
        }
    }

    private final Transaction transaction;
    private final List<Entry> entries = new ArrayList<>();

    /// The work that can still take more rows.
    private final Map<Opening, PendingWork> open = new HashMap<>();

    private Modes modes = new Modes(null, Map.of());

    /// All entries before this one are done.
    private int firstWaiting;

    DeferredWork(Transaction transaction) {
        this.transaction = transaction;
    }

    public boolean isDeferred(Deferral deferral) {
        return modes.named.getOrDefault(deferral.constraint, Objects.requireNonNullElse(modes.all, deferral.initially));
    }

    /// The work that the current subtransaction has put off under `key`, for adding rows to. If there is none, it is
    /// made.
    public PendingWork open(Object key, Deferral deferral, Supplier<? extends PendingWork> maker) {
        return open.computeIfAbsent(new Opening(key, transaction.xid()), _ -> {
            Entry entry = new Entry(deferral, maker.get());
            entries.add(entry);
            transaction.addListener(entry);
            return entry.work;
        });
    }

    /// Sets the mode of some constraints, or with none named of all, and does the work that need no longer wait.
    public void setMode(Collection<Integer> constraints, boolean deferred) {
        Modes before = modes;
        Map<Integer, Boolean> named = new HashMap<>(before.named);
        constraints.forEach(constraint -> named.put(constraint, deferred));
        modes = constraints.isEmpty() ? new Modes(deferred, Map.of()) : new Modes(before.all, named);
        onRollback(() -> modes = before);
        run(entry -> !isDeferred(entry.deferral));
    }

    public boolean isWaitingOn(int table) {
        return entries.subList(firstWaiting, entries.size()).stream()
                .anyMatch(entry -> !entry.isDone && entry.work.table() == table);
    }

    /// Does all the work, and whatever that gives rise to.
    public void runAll() {
        run(_ -> true);
    }

    private void run(Predicate<Entry> isDue) {
        for (int i = firstWaiting; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (!entry.isDone && isDue.test(entry)) {
                open.clear();
                entry.isDone = true;
                onRollback(() -> {
                    entry.isDone = false;
                    firstWaiting = 0;
                });
                transaction.advanceCommand();
                entry.work.run();
            }
        }
        while (firstWaiting < entries.size() && entries.get(firstWaiting).isDone) {
            firstWaiting++;
        }
    }

    private void onRollback(Runnable undo) {
        transaction.addListener(new TransactionListener() {
            @Override
            public void aborted() {
                undo.run();
            }
        });
    }
}
