package rubus.executor.maintenance;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Database;
import rubus.storage.table.VacuumProgress;

/// The vacuums that are running in a server, by process id.
final class VacuumMonitor {
    record Running(Database database, int table, VacuumProgress progress) {}

    private final Map<Integer, Running> running = new ConcurrentHashMap<>();

    /// Lists the session's vacuum, in place of any earlier one, until [#end].
    VacuumProgress begin(FunctionContext session, int table) {
        VacuumProgress progress = new VacuumProgress();
        running.put(session.processId(), new Running(session.catalog().database(), table, progress));
        return progress;
    }

    void end(FunctionContext session) {
        running.remove(session.processId());
    }

    Map<Integer, Running> running() {
        return Map.copyOf(running);
    }
}
