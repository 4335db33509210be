package rubus.executor.maintenance;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Database;
import rubus.storage.lock.LockTag;
import rubus.storage.table.VacuumProgress;

/// The vacuums that are running in a server, and the tables that autovacuum's workers have taken on.
final class VacuumMonitor {
    record Running(int role, Database database, int table, VacuumProgress progress) {}

    /// By process id.
    private final Map<Integer, Running> running = new ConcurrentHashMap<>();

    private final Set<LockTag> claimed = ConcurrentHashMap.newKeySet();

    /// Runs the work, unless another worker is at that table or waiting for it.
    void unlessClaimed(LockTag table, Runnable work) {
        if (claimed.add(table)) {
            try {
                work.run();
            } finally {
                claimed.remove(table);
            }
        }
    }

    /// Lists the session's vacuum, in place of any earlier one, until [#end].
    VacuumProgress begin(FunctionContext session, int table) {
        VacuumProgress progress = new VacuumProgress();
        running.put(
                session.processId(),
                new Running(session.roleOid(), session.catalog().database(), table, progress));
        return progress;
    }

    void end(FunctionContext session) {
        running.remove(session.processId());
    }

    Map<Integer, Running> running() {
        return Map.copyOf(running);
    }
}
