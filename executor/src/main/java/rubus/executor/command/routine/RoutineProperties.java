package rubus.executor.command.routine;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Volatility;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.Access;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.SettingTexts;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.RoutineCommand;
import rubus.executor.syntax.tree.SettingCommand;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Applies what CREATE or ALTER says about how a routine is run.
public final class RoutineProperties {
    private final Map<String, Option> options;
    private final List<SettingCommand> settings;
    private final CommandContext context;

    RoutineProperties(RoutineCommand.Properties properties, CommandContext context) {
        this.options = properties.options().stream().collect(Collectors.toMap(Option::name, option -> option));
        this.settings = properties.settings();
        this.context = context;
    }

    public static Routine.Language language(String name) {
        for (Routine.Language language : Routine.Language.values()) {
            if (language.sqlName().equals(name)) {
                return language;
            }
        }
        throw name.equals("c") || name.equals("internal")
                ? SqlException.notSupported("language \"" + name + "\"")
                : new SqlException(SqlState.UNDEFINED_OBJECT, "language \"" + name + "\" does not exist");
    }

    Routine.Language language(boolean hasStandardBody) {
        Option given = options.get("language");
        if (given == null && !hasStandardBody) {
            throw RoutineHeading.invalid("no language specified");
        }
        Routine.Language language = given == null ? Routine.Language.SQL : language(given.requiredValue());
        if (hasStandardBody && language != Routine.Language.SQL) {
            throw RoutineHeading.invalid("inline SQL function body only valid for language SQL");
        }
        return language;
    }

    Routine applyTo(Routine routine) {
        for (Option option : options.values()) {
            if (routine.isProcedure()
                    && !option.name().equals("language")
                    && !option.name().equals("definer")) {
                throw RoutineHeading.invalid("invalid attribute in procedure definition")
                        .at(option.position());
            }
        }
        if (options.containsKey("rows") && !routine.returnsSet()) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "ROWS is not applicable when function does not return a set");
        }
        if (get("leakproof", Option::booleanValue, false) && !Access.of(context).isSuperuser()) {
            throw new SqlException(SqlState.INSUFFICIENT_PRIVILEGE, "only superuser can define a leakproof function");
        }
        Routine.Traits old = routine.traits();
        return routine.withTraits(new Routine.Traits(
                get(
                        "volatility",
                        option -> Volatility.valueOf(option.requiredValue().toUpperCase(Locale.ROOT)),
                        old.volatility()),
                get("strict", Option::booleanValue, old.isStrict()),
                get("definer", Option::booleanValue, old.runsAsOwner()),
                get("leakproof", Option::booleanValue, old.isLeakproof()),
                get("parallel", RoutineProperties::parallel, old.parallel()),
                get("cost", RoutineProperties::positive, old.cost()),
                get("rows", RoutineProperties::positive, old.rows()),
                settings(old.settings())));
    }

    private <T> T get(String name, java.util.function.Function<Option, T> reader, T otherwise) {
        Option option = options.get(name);
        return option == null ? otherwise : reader.apply(option);
    }

    private static char parallel(Option option) {
        if (!Set.of("safe", "restricted", "unsafe").contains(option.requiredValue())) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "parameter \"parallel\" must be SAFE, RESTRICTED, or UNSAFE");
        }
        return option.requiredValue().charAt(0);
    }

    private static double positive(Option option) {
        double value = Double.parseDouble(option.requiredValue());
        if (value <= 0) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, option.name().toUpperCase(Locale.ROOT) + " must be positive");
        }
        return value;
    }

    private Map<String, String> settings(Map<String, String> old) {
        Settings session = context.settings();
        Map<String, String> values = new LinkedHashMap<>(old);
        for (SettingCommand change : settings) {
            if (change instanceof SettingCommand.Set set) {
                Setting<?> setting = session.assignable(set.name());
                String text = SettingTexts.of(setting, set.values());
                session.override(Map.of(setting.name(), text)).run();
                values.put(setting.name(), text);
            } else if (change instanceof SettingCommand.SetCurrent current) {
                Setting<?> setting = session.assignable(current.name());
                values.put(setting.name(), session.show(setting));
            } else if (change instanceof SettingCommand.Reset reset) {
                values.keySet().removeIf(name -> reset.name() == null || name.equalsIgnoreCase(reset.name()));
            }
        }
        return Collections.unmodifiableMap(values);
    }
}
