package rubus.catalog.setting;

import java.util.Set;
import java.util.function.BiPredicate;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The declaration of a configuration parameter whose values are of type `T`. Compared by identity.
public final class Setting<T> {
    /// When a setting may be changed.
    public enum Context {
        /// Never: it reports a fact about the server.
        INTERNAL("internal"),
        /// When the server starts.
        SERVER("postmaster"),
        /// When a connection starts.
        CONNECTION("backend"),
        /// At any time, by a superuser.
        SUPERUSER("superuser"),
        /// At any time.
        USER("user");

        private final String label;

        Context(String label) {
            this.label = label;
        }

        /// The word in `pg_settings.context`.
        public String label() {
            return label;
        }
    }

    public enum Trait {
        /// The client is told the value when it connects and whenever it changes.
        REPORTED,
        /// Analysis or planning reads it, so a cached plan serves only sessions that agree on its value.
        SHAPES_PLANS,
        /// `SET` takes several values and joins them with commas.
        LIST,
        /// Like [#LIST], and each value is quoted as an identifier.
        NAME_LIST,
        /// `RESET ALL` leaves it alone.
        SURVIVES_RESET_ALL,
        /// It tells where the server's files are, which only members of `pg_read_all_settings` may see.
        CONFIDENTIAL,
        /// It lasts until the end of the transaction, however it was set.
        PER_TRANSACTION
    }

    private final String name;
    private final SettingType<T> type;
    private final T defaultValue;
    private final Context context;
    private final String description;
    private final Set<Trait> traits;
    private final BiPredicate<T, SettingValues> agrees;
    private final String rule;

    public Setting(
            String name, SettingType<T> type, T defaultValue, Context context, String description, Trait... traits) {
        this(name, type, defaultValue, context, description, Set.of(traits), (_, _) -> true, "");
    }

    private Setting(
            String name,
            SettingType<T> type,
            T defaultValue,
            Context context,
            String description,
            Set<Trait> traits,
            BiPredicate<T, SettingValues> agrees,
            String rule) {
        this.name = name;
        this.type = type;
        this.defaultValue = defaultValue;
        this.context = context;
        this.description = description;
        this.traits = traits;
        this.agrees = agrees;
        this.rule = rule;
    }

    /// This setting, but `SET` refuses a value that does not agree with the other settings.
    ///
    /// @param newRule a sentence for the error's detail
    public Setting<T> requiring(BiPredicate<T, SettingValues> test, String newRule) {
        return new Setting<>(name, type, defaultValue, context, description, traits, test, newRule);
    }

    public String name() {
        return name;
    }

    public SettingType<T> type() {
        return type;
    }

    public T defaultValue() {
        return defaultValue;
    }

    public Context context() {
        return context;
    }

    public String description() {
        return description;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /// The error for text that is no value of the setting called `name`.
    public static SqlException invalidValue(String name, String text) {
        return new SqlException(
                SqlState.INVALID_PARAMETER_VALUE, "invalid value for parameter \"" + name + "\": \"" + text + "\"");
    }

    void checkAgainst(T value, SettingValues others) {
        if (!agrees.test(value, others)) {
            throw invalidValue(name, type.show(value)).detail(rule);
        }
    }

    SqlException cannotChange() {
        String when = switch (context) {
            case INTERNAL, SUPERUSER, USER -> "cannot be changed";
            case SERVER -> "cannot be changed without restarting the server";
            case CONNECTION -> "cannot be set after connection start";
        };
        return new SqlException(SqlState.CANT_CHANGE_RUNTIME_PARAM, "parameter \"" + name + "\" " + when);
    }

    @Override
    public String toString() {
        return name;
    }
}
