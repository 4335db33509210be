package rubus.executor.maintenance;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.SqlException;
import rubus.storage.table.VacuumOptions.IndexCleanup;

/// What a VACUUM or ANALYZE is asked to do to each table.
///
/// @param indexCleanup null if the table's own parameter decides
/// @param truncate likewise
/// @param automatic whether autovacuum is asking, which has settings of its own
record Chores(
        Set<Flag> flags,
        @Nullable IndexCleanup indexCleanup,
        @Nullable Boolean truncate,
        boolean automatic) {
    /// The switches, named as their options are.
    enum Flag {
        VACUUM,
        ANALYZE,
        VERBOSE,
        SKIP_LOCKED,
        FULL,
        FREEZE,
        DISABLE_PAGE_SKIPPING,
        PROCESS_MAIN,
        PROCESS_TOAST,
        SKIP_DATABASE_STATS,
        ONLY_DATABASE_STATS
    }

    private static final int MOST_WORKERS = 1024;

    static Chores ofVacuum(List<Option> options) {
        Set<Flag> flags = EnumSet.of(Flag.VACUUM, Flag.PROCESS_MAIN, Flag.PROCESS_TOAST);
        IndexCleanup indexCleanup = null;
        Boolean truncate = null;
        int workers = 0;
        for (Option option : options) {
            switch (option.name()) {
                case "index_cleanup" ->
                    indexCleanup = option.value() == null || option.value().equalsIgnoreCase("auto")
                            ? IndexCleanup.AUTO
                            : option.booleanValue() ? IndexCleanup.ON : IndexCleanup.OFF;
                case "truncate" -> truncate = option.booleanValue();
                case "parallel" -> workers = workerLimit(option);
                default -> set(flags, option, "VACUUM", EnumSet.complementOf(EnumSet.of(Flag.VACUUM)));
            }
        }
        if (flags.contains(Flag.FULL) && workers > 0) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "VACUUM FULL cannot be performed in parallel");
        }
        if (flags.contains(Flag.FULL) && flags.contains(Flag.DISABLE_PAGE_SKIPPING)) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "VACUUM option DISABLE_PAGE_SKIPPING cannot be used with FULL");
        }
        if (flags.contains(Flag.FULL) && !flags.contains(Flag.PROCESS_TOAST)) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "PROCESS_TOAST required with VACUUM FULL");
        }
        return new Chores(flags, indexCleanup, truncate, false);
    }

    static Chores ofAnalyze(List<Option> options) {
        Set<Flag> flags = EnumSet.of(Flag.ANALYZE);
        options.forEach(option -> set(flags, option, "ANALYZE", EnumSet.of(Flag.VERBOSE, Flag.SKIP_LOCKED)));
        return new Chores(flags, null, null, false);
    }

    static Chores ofAutovacuum() {
        return new Chores(Set.of(), null, null, true);
    }

    /// Whether the options of a command whose only option is VERBOSE turn it on.
    static boolean isVerbose(List<Option> options, String command) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        options.forEach(option -> set(flags, option, command, EnumSet.of(Flag.VERBOSE)));
        return flags.contains(Flag.VERBOSE);
    }

    boolean has(Flag flag) {
        return flags.contains(flag);
    }

    private static void set(Set<Flag> flags, Option option, String command, Set<Flag> allowed) {
        Flag flag = allowed.stream()
                .filter(each -> each.name().toLowerCase(Locale.ROOT).equals(option.name()))
                .findFirst()
                .orElseThrow(() -> new SqlException(
                                SYNTAX_ERROR, "unrecognized " + command + " option \"" + option.name() + "\"")
                        .at(option.position()));
        if (option.booleanValue()) {
            flags.add(flag);
        } else {
            flags.remove(flag);
        }
    }

    /// PARALLEL only sets an upper limit, which one worker always keeps to.
    private static int workerLimit(Option option) {
        String value = option.requiredValue();
        if (!value.matches("\\d{1,4}") || Integer.parseInt(value) > MOST_WORKERS) {
            throw new SqlException(SYNTAX_ERROR, "parallel workers for vacuum must be between 0 and " + MOST_WORKERS)
                    .at(option.position());
        }
        return Integer.parseInt(value);
    }
}
