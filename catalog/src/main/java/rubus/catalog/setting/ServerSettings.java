package rubus.catalog.setting;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Assignment.Source;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The settings that a server knows, with the values that every session starts from. Immutable.
public final class ServerSettings implements SettingValues {
    private static final List<Class<?>> AREAS = List.of(
            ClientSettings.class,
            ConnectionSettings.class,
            FormatSettings.class,
            LogSettings.class,
            PlannerSettings.class,
            PresetSettings.class,
            ResourceSettings.class,
            TableSettings.class,
            TransactionSettings.class,
            VacuumSettings.class,
            WalSettings.class);

    private static final Pattern CUSTOM_NAME = Pattern.compile("(?U)[^\\W\\d][\\w$]*+(?:\\.[^\\W\\d][\\w$]*+)++");

    private final Map<String, Setting<?>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final IdentityHashMap<Setting<?>, Assignment<?>> assignments = new IdentityHashMap<>();

    private ServerSettings() {}

    /// The built-in settings and those of plug-ins, all at their defaults.
    public static ServerSettings defaults(Collection<Setting<?>> fromPlugins) {
        ServerSettings settings = new ServerSettings();
        AREAS.forEach(area -> declaredIn(area).forEach(settings::declare));
        fromPlugins.forEach(settings::declare);
        return settings;
    }

    /// The settings that are public constants of `area`.
    public static List<Setting<?>> declaredIn(Class<?> area) {
        List<Setting<?>> settings = new ArrayList<>();
        for (Field field : area.getFields()) {
            try {
                if (field.get(null) instanceof Setting<?> setting) {
                    settings.add(setting);
                }
            } catch (IllegalAccessException e) {
                throw new IllegalArgumentException(area + " is not public", e);
            }
        }
        return settings;
    }

    /// A copy in which the setting called `name` has the value written as `text`.
    public ServerSettings with(String name, String text, Source source) {
        Setting<?> known = find(name);
        Setting<?> setting = known != null ? known : custom(name);
        if (setting.context() == Setting.Context.INTERNAL) {
            throw setting.cannotChange();
        }
        return with(assignment(setting).changedTo(text, source));
    }

    /// A copy with a value that the server has worked out for itself.
    public <T> ServerSettings with(Setting<T> setting, T value) {
        return with(new Assignment<>(setting, value, Source.OVERRIDE));
    }

    @Override
    public <T> T get(Setting<T> setting) {
        return assignment(setting).value();
    }

    @SuppressWarnings("unchecked") // Each assignment is filed under its own setting.
    public <T> Assignment<T> assignment(Setting<T> setting) {
        Assignment<T> assigned = (Assignment<T>) assignments.get(setting);
        return assigned != null ? assigned : Assignment.ofDefault(setting);
    }

    /// In order of name.
    public List<Setting<?>> all() {
        return List.copyOf(byName.values());
    }

    @Nullable
    Setting<?> find(String name) {
        return byName.get(name);
    }

    /// Declares a setting that an application makes up for itself, which it may do if the name has a dot.
    static Setting<String> custom(String name) {
        if (name.indexOf('.') < 0) {
            throw unrecognized(name);
        }
        if (!CUSTOM_NAME.matcher(name).matches()) {
            throw new SqlException(SqlState.INVALID_NAME, "invalid configuration parameter name \"" + name + "\"")
                    .detail("Custom parameter names must be two or more simple identifiers separated by dots.");
        }
        return new Setting<>(name, SettingTypes.TEXT, "", Setting.Context.USER, "Defined by the application.");
    }

    static SqlException unrecognized(String name) {
        return new SqlException(SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"" + name + "\"");
    }

    private void declare(Setting<?> setting) {
        if (byName.put(setting.name(), setting) != null) {
            throw new IllegalArgumentException("two settings are called " + setting);
        }
        assignments.put(setting, Assignment.ofDefault(setting));
    }

    private ServerSettings with(Assignment<?> assignment) {
        ServerSettings copy = new ServerSettings();
        copy.byName.putAll(byName);
        copy.byName.put(assignment.setting().name(), assignment.setting());
        copy.assignments.putAll(assignments);
        copy.assignments.put(assignment.setting(), assignment);
        return copy;
    }
}
