package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.setting.ResourceSettings;
import rubus.executor.logical.CommonTable;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// What the operators of one execution share.
final class StatementState {
    private final FunctionContext context;
    private final AfterRows afterRows;
    private final List<Runnable> releases = new ArrayList<>();
    private final Map<CommonTable, Supplier<Source>> commonTables = new HashMap<>();
    private final SharedSubqueries subqueries = new SharedSubqueries();
    private final EarlyFilters earlyFilters = new EarlyFilters();
    private @Nullable Snapshot snapshot;
    private @Nullable Workspace workspace;
    private long rowsAffected;

    StatementState(FunctionContext context, AfterRows afterRows) {
        this.afterRows = afterRows;
        this.context = context;
    }

    void start(Snapshot statementSnapshot) {
        snapshot = statementSnapshot;
        workspace = null;
        rowsAffected = 0;
    }

    /// Has `release` run at the end of every execution, for what outlasts the closing of an inner pipeline.
    void atEnd(Runnable release) {
        releases.add(release);
    }

    void end() {
        for (int i = 0; i < releases.size(); i++) {
            releases.get(i).run();
        }
    }

    SharedSubqueries subqueries() {
        return subqueries;
    }

    EarlyFilters earlyFilters() {
        return earlyFilters;
    }

    FunctionContext context() {
        return context;
    }

    AfterRows afterRows() {
        return afterRows;
    }

    Snapshot snapshot() {
        return requireNonNull(snapshot);
    }

    Transaction transaction() {
        return snapshot().transaction();
    }

    synchronized Workspace workspace() {
        if (workspace == null) {
            MemoryBudget memory = new MemoryBudget(context.settings().get(ResourceSettings.WORK_MEM));
            workspace = new Workspace(memory, context.engine().temporaryFiles(), context.cancellation());
        }
        return workspace;
    }

    long rowsAffected() {
        return rowsAffected;
    }

    void countAffected(int rows) {
        rowsAffected += rows;
    }

    void withoutCounting(Runnable write) {
        long before = rowsAffected;
        write.run();
        rowsAffected = before;
    }

    /// Says how the pipelines that are built from now on get at the rows of a WITH query.
    void share(CommonTable table, Supplier<Source> readers) {
        commonTables.put(table, readers);
    }

    Source newReader(CommonTable table) {
        return requireNonNull(commonTables.get(table)).get();
    }
}
