package rubus.executor.session;

import static rubus.catalog.setting.ClientSettings.ROLE;
import static rubus.catalog.setting.ClientSettings.SESSION_AUTHORIZATION;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Role;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.PresetSettings;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.Access;
import rubus.storage.error.SqlException;

/// Who a session is.
///
/// | role          | is the next one unless                | shown by       |
/// |---------------|---------------------------------------|----------------|
/// | current       | code runs as its owner, or SET ROLE   | `current_user` |
/// | session       | SET SESSION AUTHORIZATION             | `session_user` |
/// | authenticated |                                       |                |
///
/// The two SETs are kept as settings, which makes them follow transactions.
final class Authorization {
    private final SessionContext context;
    private final Role authenticated;

    /// The role that each name meant when it was set. A role keeps its sessions when it is renamed.
    private final Map<String, Integer> chosen = new HashMap<>();

    /// The owner of the running code, or 0.
    private int definer;

    private boolean isRestricted;
    private int outerRole;
    private long settingsVersion = -1;

    Authorization(SessionContext context, Role authenticated) {
        this.context = context;
        this.authenticated = authenticated;
        chosen.put(authenticated.name(), authenticated.oid());
    }

    int currentRole() {
        if (definer != 0) {
            return definer;
        }
        Settings settings = context.settings();
        if (settingsVersion != settings.version()) {
            outerRole = chosen.getOrDefault(settings.get(ROLE), sessionRole());
            settingsVersion = settings.version();
        }
        return outerRole;
    }

    int sessionRole() {
        return chosen.getOrDefault(context.settings().get(SESSION_AUTHORIZATION), authenticated.oid());
    }

    String nameOf(int oid) {
        Role role = context.catalog().role(oid);
        if (role == null) {
            throw new SqlException(UNDEFINED_OBJECT, "invalid role OID: " + Integer.toUnsignedString(oid));
        }
        return role.name();
    }

    <T extends @Nullable Object> T runAs(int role, Supplier<T> work) {
        int outer = definer;
        definer = role;
        try {
            return work.get();
        } finally {
            definer = outer;
        }
    }

    <T extends @Nullable Object> T runRestrictedAs(int role, Supplier<T> work) {
        boolean wasRestricted = isRestricted;
        int mark = context.settings().mark();
        isRestricted = true;
        try {
            return runAs(role, work);
        } finally {
            isRestricted = wasRestricted;
            context.settings().rollbackTo(mark);
        }
    }

    void requireUnrestricted(String action) {
        if (isRestricted) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE, "cannot " + action + " within security-restricted operation");
        }
    }

    /// Fails unless one of the two settings may take this value.
    void check(Assignment<?> change) {
        String name = change.value().toString();
        if (definer != 0) {
            String action = "set parameter \"" + change.setting().name() + '"';
            requireUnrestricted(action);
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "cannot " + action + " within security-definer function");
        }
        boolean isRole = change.setting() == ROLE;
        if (name.equals(isRole ? ROLE.defaultValue() : authenticated.name())) {
            return;
        }
        Access access = Access.of(context);
        Role role = access.roles().get(name);
        if (role == null) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "role \"" + name + "\" does not exist");
        }
        if (isRole ? !access.isMember(sessionRole(), role.oid()) : !access.isSuperuser(authenticated.oid())) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE,
                    "permission denied to set " + (isRole ? "role" : "session authorization") + " \"" + name + "\"");
        }
        // The name may be that of a role that this session was allowed to be before, and that has since been renamed.
        chosen.put(name, role.oid());
    }

    /// Lets the settings that follow from one of the two catch up with it.
    void changed(Setting<?> setting, boolean local) {
        Settings settings = context.settings();
        if (setting == SESSION_AUTHORIZATION) {
            settings.derive(ROLE, ROLE.defaultValue(), local);
        }
        settings.derive(PresetSettings.IS_SUPERUSER, Access.of(context).isSuperuser(), local);
    }
}
