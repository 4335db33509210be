package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.setting.TableSettings;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.OptionLists;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.SqlException;
import rubus.storage.table.StorageOption;
import rubus.storage.table.TableAccessMethod;

/// A `WITH` clause, after `appendoptimized` and `orientation` have been read as the name of an access method.
///
/// @param accessMethod null if the statement names none in either way
record LongForm(@Nullable String accessMethod, List<Option> options) {
    private static final Set<String> SWITCHES = Set.of("appendoptimized", "appendonly");
    private static final String ORIENTATION = "orientation";

    static LongForm of(@Nullable String named, List<Option> options) {
        Map<String, String> values = OptionLists.values(options);
        List<String> switches = SWITCHES.stream().filter(values::containsKey).toList();
        if (switches.size() > 1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "parameter \"appendonly\" specified more than once");
        }
        String orientation = values.get(ORIENTATION);
        boolean isOn = !switches.isEmpty() && new StorageOption.Flag(switches.getFirst()).valueIn(values, false);
        if (orientation != null && !isOn) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid option \"orientation\" for base relation")
                    .hint("Table orientation is only valid together with appendoptimized=true.");
        }
        if (switches.isEmpty()) {
            return new LongForm(named, options);
        }
        String implied = isOn ? oriented(Objects.requireNonNullElse(orientation, "row")) : "heap";
        if (named != null && !named.equals(implied)) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    "ACCESS METHOD is specified as \"" + named + "\" but the WITH option indicates it to be \""
                            + implied + "\"");
        }
        return new LongForm(
                implied,
                options.stream()
                        .filter(option -> !SWITCHES.contains(option.name())
                                && !option.name().equals(ORIENTATION))
                        .toList());
    }

    /// The access method that is named, or else the session's default.
    TableAccessMethod resolve(CommandContext context) {
        String name =
                accessMethod != null ? accessMethod : context.settings().get(TableSettings.DEFAULT_TABLE_ACCESS_METHOD);
        if (name.equals(IndexDescriptor.ACCESS_METHOD)) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE, "access method \"" + name + "\" is not of type TABLE");
        }
        return context.catalog().accessMethods().stream()
                .filter(method -> method.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SqlException(UNDEFINED_OBJECT, "access method \"" + name + "\" does not exist"));
    }

    private static String oriented(String orientation) {
        return switch (orientation.toLowerCase(Locale.ROOT)) {
            case "row" -> "ao_row";
            case "column" -> "ao_column";
            default ->
                throw new SqlException(
                                INVALID_PARAMETER_VALUE,
                                "invalid parameter value for \"orientation\": \"" + orientation + "\"")
                        .detail("Valid values are \"row\" and \"column\".");
        };
    }
}
