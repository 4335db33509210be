package rubus.storage.table;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import rubus.storage.error.SqlException;

/// One option of a `WITH` clause, and the values that it takes.
public sealed interface StorageOption {
    /// The options that tell vacuum and the planner how to treat a table of any kind.
    List<StorageOption> MAINTENANCE = List.of(
            new Flag("autovacuum_enabled"),
            new Flag("vacuum_truncate"),
            new Flag("user_catalog_table"),
            new FlagOrAuto("vacuum_index_cleanup"),
            new Whole("parallel_workers", 0, 1024),
            new Whole("log_autovacuum_min_duration", -1, Integer.MAX_VALUE),
            new Whole("autovacuum_vacuum_threshold", 0, Integer.MAX_VALUE),
            new Whole("autovacuum_vacuum_insert_threshold", -1, Integer.MAX_VALUE),
            new Whole("autovacuum_analyze_threshold", 0, Integer.MAX_VALUE),
            new Whole("autovacuum_vacuum_cost_limit", 1, 10_000),
            new Whole("autovacuum_freeze_min_age", 0, 1_000_000_000),
            new Whole("autovacuum_freeze_max_age", 100_000, 2_000_000_000),
            new Whole("autovacuum_freeze_table_age", 0, 2_000_000_000),
            new Whole("autovacuum_multixact_freeze_min_age", 0, 1_000_000_000),
            new Whole("autovacuum_multixact_freeze_max_age", 10_000, 2_000_000_000),
            new Whole("autovacuum_multixact_freeze_table_age", 0, 2_000_000_000),
            new Real("autovacuum_vacuum_cost_delay", 0, 100),
            new Real("autovacuum_vacuum_scale_factor", 0, 100),
            new Real("autovacuum_vacuum_insert_scale_factor", 0, 100),
            new Real("autovacuum_analyze_scale_factor", 0, 100));

    String name();

    /// Fails with 22023 unless the option takes this value.
    void check(String value);

    /// Checks a value against the option of that name among `known`.
    static void check(List<StorageOption> known, String name, String value) {
        known.stream()
                .filter(option -> option.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SqlException(INVALID_PARAMETER_VALUE, "unrecognized parameter \"" + name + "\""))
                .check(value);
    }

    record Flag(String name) implements StorageOption {
        @Override
        public void check(String value) {
            parse(value);
        }

        public boolean valueIn(Map<String, String> options, boolean otherwise) {
            String value = options.get(name);
            return value == null ? otherwise : parse(value);
        }

        private boolean parse(String value) {
            return switch (value.toLowerCase(Locale.ROOT)) {
                case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
                case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
                default -> throw invalid("boolean", name, value);
            };
        }
    }

    record FlagOrAuto(String name) implements StorageOption {
        private static final Set<String> WORDS = Set.of("auto", "on", "off", "true", "false", "yes", "no", "1", "0");

        @Override
        public void check(String value) {
            if (!WORDS.contains(value.toLowerCase(Locale.ROOT))) {
                throw invalid("enum", name, value).detail("Valid values are \"on\", \"off\", and \"auto\".");
            }
        }
    }

    /// An integer. A fraction is rounded, as in PostgreSQL.
    record Whole(String name, int least, int most) implements StorageOption {
        @Override
        public void check(String value) {
            parse(value);
        }

        public int valueIn(Map<String, String> options, int otherwise) {
            String value = options.get(name);
            return value == null ? otherwise : parse(value);
        }

        private int parse(String value) {
            double number = Math.rint(number("integer", name, value));
            if (number != (int) number) {
                throw invalid("integer", name, value);
            }
            if (number < least || number > most) {
                throw outOfBounds(name, value, Integer.toString(least), Integer.toString(most));
            }
            return (int) number;
        }
    }

    record Real(String name, int least, int most) implements StorageOption {
        @Override
        public void check(String value) {
            double number = number("floating point", name, value);
            if (number < least || number > most) {
                throw outOfBounds(name, value, least + ".000000", most + ".000000");
            }
        }
    }

    private static double number(String kind, String name, String value) {
        try {
            return new BigDecimal(value.strip()).doubleValue();
        } catch (NumberFormatException _) {
            throw invalid(kind, name, value);
        }
    }

    private static SqlException invalid(String kind, String name, String value) {
        return new SqlException(
                INVALID_PARAMETER_VALUE, "invalid value for " + kind + " option \"" + name + "\": " + value);
    }

    private static SqlException outOfBounds(String name, String value, String least, String most) {
        return new SqlException(
                        INVALID_PARAMETER_VALUE, "value " + value + " out of bounds for option \"" + name + "\"")
                .detail("Valid values are between \"" + least + "\" and \"" + most + "\".");
    }
}
