package rubus.executor.access;

import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Role;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.Access;
import rubus.catalog.system.StoredSettings;
import rubus.executor.command.common.RoleNames;
import rubus.executor.command.common.SettingTexts;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.RoleName;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// SET and RESET in ALTER ROLE and ALTER DATABASE.
record SettingDefaults(AccessContext context) {
    void store(AccessControl.StoreSetting statement) {
        Access access = Access.of(context);
        int role = statement.role() == null ? StoredSettings.ALL : changeableRole(statement.role());
        int database = StoredSettings.ALL;
        if (statement.database() != null) {
            database = new DatabaseCommands(context)
                    .lock(statement.database(), LockMode.ACCESS_SHARE)
                    .oid();
            if (statement.role() == null) {
                access.requireOwner(Securable.DATABASE, database, statement.database());
            }
        } else if (statement.role() == null) {
            access.requireSuperuser("alter settings globally");
        }
        new StoredSettings(context).change(database, role, values -> apply(statement.change(), values));
    }

    private int changeableRole(RoleName name) {
        Access access = Access.of(context);
        Role role = RoleNames.pin(name, context);
        RoleCommands.requireNotReserved(role.name());
        if (role.superuser()) {
            access.requireSuperuser("alter superusers");
        } else if (role.oid() != context.roleOid() && !access.may(Role.Attribute.CREATEROLE)) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied");
        }
        return role.oid();
    }

    private void apply(SettingCommand change, Map<String, String> values) {
        Settings settings = context.settings();
        switch (change) {
            case SettingCommand.Set set -> {
                Setting<?> setting = settings.assignable(set.name());
                put(setting, set.values().isEmpty() ? null : SettingTexts.of(setting, set.values()), values);
            }
            case SettingCommand.SetCurrent current -> {
                Setting<?> setting = settings.assignable(current.name());
                put(setting, settings.show(setting), values);
            }
            case SettingCommand.Reset(String name) when name != null -> put(settings.assignable(name), null, values);
            case SettingCommand.Reset _ -> values.keySet().removeIf(this::mayReset);
            case SettingCommand.Show _, SettingCommand.Discard _ ->
                throw new IllegalArgumentException("the parser admits only SET and RESET");
        }
    }

    private void put(Setting<?> setting, @Nullable String text, Map<String, String> values) {
        context.settings().validate(setting, text);
        if (text == null) {
            values.remove(setting.name());
        } else {
            values.put(setting.name(), text);
        }
    }

    private boolean mayReset(String name) {
        Setting<?> setting = context.settings().find(name);
        return setting == null
                || setting.context() != Setting.Context.SUPERUSER
                || Access.of(context).isSuperuser();
    }
}
