package rubus.executor.command.common;

import static java.util.stream.Collectors.joining;

import java.util.List;
import rubus.catalog.setting.Setting;
import rubus.catalog.type.Keywords;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Turns the values of a SET clause into the text that a setting is given.
public final class SettingTexts {
    private SettingTexts() {}

    public static String of(Setting<?> setting, List<SettingCommand.Value> values) {
        boolean names = setting.is(Setting.Trait.NAME_LIST);
        if (values.size() > 1 && !names && !setting.is(Setting.Trait.LIST)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "SET " + setting.name() + " takes only one argument");
        }
        return values.stream()
                .map(value -> names && !value.number() ? Keywords.quoteIdentifier(value.text()) : value.text())
                .collect(joining(", "));
    }
}
