package rubus.executor.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import rubus.catalog.schema.Database;
import rubus.executor.maintenance.DatabaseCheck;
import rubus.executor.session.activity.SessionHandle;
import rubus.storage.check.DirectoryCheck;
import rubus.storage.error.SqlException;

/// Verifies every database of an instance that has no other sessions.
public final class InstanceCheck {
    private InstanceCheck() {}

    /// Returns the problems.
    public static List<SqlException> run(Instance instance, Consumer<String> progress) {
        List<SqlException> problems = new ArrayList<>();
        DirectoryCheck check = new DirectoryCheck(instance.engine(), problems::add);
        for (Database database : instance.catalog().databasesInUse()) {
            SessionHandle handle = instance.admitWorker(database);
            try {
                check.readCatalog(() -> {
                    SessionContext context = new SessionContext(instance, handle, null);
                    context.block().startStatement();
                    try {
                        DatabaseCheck.run(check, context, progress);
                    } finally {
                        context.block().rollback();
                    }
                });
            } finally {
                instance.sessions().remove(handle);
            }
        }
        check.finish();
        return problems;
    }
}
