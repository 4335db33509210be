package rubus.executor.access;

import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.system.Access;
import rubus.executor.session.activity.SessionHandle;
import rubus.storage.error.SqlException;

/// Who may cancel or end whose session.
public final class Signals {
    private Signals() {}

    /// Fails unless the current role may do this to the session.
    ///
    /// @param verb `cancel` or `terminate`
    public static void requirePermission(SessionHandle target, String verb, FunctionContext context) {
        Access access = Access.of(context);
        int role = target.identity().role().oid();
        boolean cancels = verb.equals("cancel");
        if (access.isSuperuser(role) && !access.isSuperuser()) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE,
                    "must be a superuser to " + verb + " superuser " + (cancels ? "query" : "process"));
        }
        if (!access.inherits(role) && !access.inherits(PredefinedRole.SIGNAL_BACKEND)) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE,
                    "must be a member of the role whose "
                            + (cancels ? "query is being canceled" : "process is being terminated")
                            + " or member of pg_signal_backend");
        }
    }
}
