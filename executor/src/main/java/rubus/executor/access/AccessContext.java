package rubus.executor.access;

import java.util.List;
import rubus.catalog.schema.Database;
import rubus.executor.command.common.CommandContext;
import rubus.executor.session.activity.SessionHandle;

/// What the statements of this package need to know of the session and its server.
public interface AccessContext extends CommandContext {
    /// The OID of `session_user`.
    int sessionRoleOid();

    /// The sessions that are connected to a database, except this one.
    List<SessionHandle> othersIn(Database database);

    /// What to store for a password, which may be given in that form already.
    String verifier(String password);
}
