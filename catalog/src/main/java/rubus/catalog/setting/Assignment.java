package rubus.catalog.setting;

/// A value of a setting, and where it came from.
public record Assignment<T>(Setting<T> setting, T value, Source source) {
    public enum Source {
        DEFAULT("default"),
        FILE("configuration file"),
        COMMAND_LINE("command line"),
        /// Worked out by the server.
        OVERRIDE("override"),
        GLOBAL("global"),
        DATABASE("database"),
        USER("user"),
        DATABASE_USER("database user"),
        CLIENT("client"),
        SESSION("session");

        private final String label;

        Source(String label) {
            this.label = label;
        }

        /// The words in `pg_settings.source`.
        public String label() {
            return label;
        }
    }

    static <T> Assignment<T> ofDefault(Setting<T> setting) {
        return new Assignment<>(setting, setting.defaultValue(), Source.DEFAULT);
    }

    /// The assignment that replaces this one when the setting is given `text`.
    Assignment<T> changedTo(String text, Source from) {
        return new Assignment<>(setting, setting.type().parse(setting.name(), text, value), from);
    }
}
