package rubus.executor.session;

import static rubus.catalog.setting.ClientSettings.ROLE;
import static rubus.catalog.setting.ClientSettings.SESSION_AUTHORIZATION;
import static rubus.catalog.setting.TableSettings.DEFAULT_TABLE_ACCESS_METHOD;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_DEFERRABLE;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_ISOLATION;
import static rubus.catalog.setting.TransactionSettings.TRANSACTION_READ_ONLY;
import static rubus.storage.error.SqlState.ACTIVE_SQL_TRANSACTION;

import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
import rubus.catalog.setting.TransactionSettings.IsolationLevel;
import rubus.catalog.system.Access;
import rubus.storage.error.SqlException;

/// The changes of settings that depend on the catalog, or on how far the transaction has got.
record SettingRules(SessionContext context) implements Settings.Guard {
    @Override
    public void check(Assignment<?> change) {
        Setting<?> setting = change.setting();
        Object value = change.value();
        if (setting == SESSION_AUTHORIZATION || setting == ROLE) {
            context.authorization().check(change);
        }
        if (value.equals(context.settings().get(setting))) {
            return;
        }
        if (setting == TRANSACTION_ISOLATION) {
            context.transaction().setIsolation(TransactionBlock.isolation((IsolationLevel) value));
        } else if (setting == TRANSACTION_READ_ONLY && value.equals(false)) {
            requireFreshTransaction(
                    "cannot set transaction read-write mode inside a read-only transaction",
                    "transaction read-write mode must be set before any query");
        } else if (setting == TRANSACTION_DEFERRABLE) {
            requireFreshTransaction(
                    "SET TRANSACTION [NOT] DEFERRABLE cannot be called within a subtransaction",
                    "SET TRANSACTION [NOT] DEFERRABLE must be called before any query");

        } else if (setting == DEFAULT_TABLE_ACCESS_METHOD) {
            requireAccessMethod(value.toString());
        }
    }

    @Override
    public void changed(Setting<?> setting, boolean local) {
        if (setting == SESSION_AUTHORIZATION || setting == ROLE) {
            context.authorization().changed(setting, local);
        }
    }

    @Override
    public boolean isSuperuser() {
        return Access.of(context).isSuperuser();
    }

    @Override
    public boolean readsAllSettings() {
        return Access.of(context).inherits(PredefinedRole.READ_ALL_SETTINGS);
    }

    private void requireFreshTransaction(String inSavepoint, String afterQuery) {
        if (context.block().hasSavepoint()) {
            throw new SqlException(ACTIVE_SQL_TRANSACTION, inSavepoint);
        }
        if (context.transaction().hasTakenSnapshot()) {
            throw new SqlException(ACTIVE_SQL_TRANSACTION, afterQuery);
        }
    }

    private void requireAccessMethod(String name) {
        if (!context.instance().catalog().hasAccessMethod(name)) {
            throw Setting.invalidValue(DEFAULT_TABLE_ACCESS_METHOD.name(), name)
                    .detail("Table access method \"" + name + "\" does not exist.");
        }
    }
}
