package rubus.executor.operator;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.storage.sort.BatchStore;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.transaction.DeferredWork;
import rubus.storage.transaction.PendingWork;
import rubus.storage.vector.Representation;

/// The work that follows once a statement has written all its rows: foreign keys, deferrable unique keys and triggers.
/// What the transaction defers goes to its [DeferredWork] instead.
public final class AfterRows {
    private final FunctionContext context;
    private final ArrayDeque<PendingWork> waiting = new ArrayDeque<>(0);

    /// The work that can still take more rows.
    private final Map<Object, PendingWork> open = new HashMap<>();

    /// The writes whose BEFORE STATEMENT triggers have fired.
    private final Set<StatementTriggers.Key> announced = new HashSet<>();

    private final Map<StatementTriggers.Key, TransitionRows> transitions = new HashMap<>();

    private final Map<Integer, ForeignKeyRule> rules = new HashMap<>();

    public AfterRows(FunctionContext context) {
        this.context = context;
    }

    /// The work that waits under `key`, for adding rows to. If there is none, it is made and joins the end of the
    /// queue.
    ///
    /// @param constraint the OID by which `SET CONSTRAINTS` knows the work
    public PendingWork open(Object key, int constraint, Timing timing, Supplier<? extends PendingWork> maker) {
        if (defers(constraint, timing)) {
            return context.transaction().deferredWork().open(key, deferral(constraint, timing), maker);
        }
        PendingWork work = open.get(key);
        if (work == null) {
            work = maker.get();
            open.put(key, work);
            waiting.add(work);
        }
        return work;
    }

    /// Whether a constraint's work would now wait for the commit.
    boolean defers(int constraint, Timing timing) {
        return timing.isDeferrable() && context.transaction().deferredWork().isDeferred(deferral(constraint, timing));
    }

    private static DeferredWork.Deferral deferral(int constraint, Timing timing) {
        return new DeferredWork.Deferral(constraint, timing == Timing.INITIALLY_DEFERRED);
    }

    /// The statement and all that follows from it share one rule, with the plans that it keeps.
    ForeignKeyRule ruleOf(ForeignKey key) {
        return rules.computeIfAbsent(key.oid(), _ -> new ForeignKeyRule(key, this, context));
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

    /// Returns false if the statement has begun such a write before.
    boolean announce(StatementTriggers.Key write) {
        return announced.add(write);
    }

    /// Where the rows of a kind of write are being collected.
    TransitionRows transitions(TableDescriptor table, TriggerDescriptor.Event event) {
        return transitions.computeIfAbsent(
                new StatementTriggers.Key(table.oid(), event), _ -> new TransitionRows(table, this));
    }

    /// Like [#transitions], but later rows start a new collection. The caller closes this one.
    TransitionRows takeTransitions(TableDescriptor table, TriggerDescriptor.Event event) {
        TransitionRows rows = transitions(table, event);
        transitions.remove(new StatementTriggers.Key(table.oid(), event));
        return rows;
    }

    /// Room for rows that work will need, with a budget of its own since it may outlast the statement.
    BatchStore newStore(List<Representation> layout) {
        MemoryBudget memory = new MemoryBudget(context.settings().get(ResourceSettings.WORK_MEM));
        return new BatchStore(layout, new Workspace(memory, context.engine().temporaryFiles(), context.cancellation()));
    }

    /// Ends the statement, and forgets any work that its failure has left.
    public void discard() {
        announced.clear();
        if (!transitions.isEmpty()) {
            transitions.values().forEach(TransitionRows::close);
            transitions.clear();
        }
        if (!waiting.isEmpty()) {
            waiting.forEach(PendingWork::close);
            waiting.clear();
            open.clear();
        }
    }
}
