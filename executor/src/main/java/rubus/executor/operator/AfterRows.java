package rubus.executor.operator;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Timing;
import rubus.storage.transaction.DeferredWork;
import rubus.storage.transaction.PendingWork;

/// The work that follows once a statement has written all its rows: foreign keys and deferrable unique keys. What the
/// transaction defers goes to its [DeferredWork] instead.
public final class AfterRows {
    private final FunctionContext context;
    private final ArrayDeque<PendingWork> waiting = new ArrayDeque<>(0);

    /// The work that can still take more rows.
    private final Map<Object, PendingWork> open = new HashMap<>();

    public AfterRows(FunctionContext context) {
        this.context = context;
    }

    /// The work that waits under `key`, for adding rows to. If there is none, it is made and joins the end of the
    /// queue.
    ///
    /// @param constraint the OID by which `SET CONSTRAINTS` knows the work
    public PendingWork open(Object key, int constraint, Timing timing, Supplier<? extends PendingWork> maker) {
        if (timing.isDeferrable()) {
            DeferredWork deferred = context.transaction().deferredWork();
            DeferredWork.Deferral deferral = new DeferredWork.Deferral(constraint, timing == Timing.INITIALLY_DEFERRED);
            if (deferred.isDeferred(deferral)) {
                return deferred.open(key, deferral, maker);
            }
        }
        PendingWork work = open.get(key);
        if (work == null) {
            work = maker.get();
            open.put(key, work);
            waiting.add(work);
        }
        return work;
    }

    /// Does the work in order, each part seeing all that went before. A part may add more, so a long cascade takes no
    /// stack.
    public void run() {
        while (!waiting.isEmpty()) {
            open.clear();
            try (PendingWork work = waiting.remove()) {
                context.transaction().advanceCommand();
                work.run();
            }
        }
    }

    /// Forgets the work of a statement that has failed.
    public void discard() {
        if (!waiting.isEmpty()) {
            waiting.forEach(PendingWork::close);
            waiting.clear();
            open.clear();
        }
    }
}
