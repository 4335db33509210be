package rubus.executor.command.common;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rubus.catalog.schema.IndexDescriptor;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.SqlException;
import rubus.storage.table.StorageOption;

/// Reads the storage parameters of `WITH`, `SET` and `RESET`.
public final class OptionLists {
    private OptionLists() {}

    /// The parameters for a table's access method to check.
    public static Map<String, String> forTable(List<Option> options) {
        for (Option option : options) {
            if (option.name().equals("oids") && option.booleanValue()) {
                throw new SqlException(FEATURE_NOT_SUPPORTED, "tables declared WITH OIDS are not supported");
            }
        }
        return values(
                options.stream().filter(option -> !option.name().equals("oids")).toList());
    }

    public static Map<String, String> forIndex(List<Option> options) {
        Map<String, String> values = values(options);
        values.forEach((name, value) -> StorageOption.check(IndexDescriptor.OPTIONS, name, value));
        return values;
    }

    /// `current` without the named parameters.
    public static Map<String, String> reset(Map<String, String> current, List<Option> options) {
        Map<String, String> remaining = new LinkedHashMap<>(current);
        for (Option option : options) {
            if (option.value() != null) {
                throw new SqlException(SYNTAX_ERROR, "RESET must not include values for parameters");
            }
            remaining.remove(option.name());
        }
        return remaining;
    }

    /// `current` with new values, which go to the end.
    public static Map<String, String> set(Map<String, String> current, Map<String, String> changes) {
        LinkedHashMap<String, String> merged = new LinkedHashMap<>(current);
        changes.forEach(merged::putLast);
        return merged;
    }

    public static Map<String, String> values(List<Option> options) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Option option : options) {
            if (values.put(option.name(), Objects.requireNonNullElse(option.value(), "true")) != null) {
                throw new SqlException(
                        INVALID_PARAMETER_VALUE, "parameter \"" + option.name() + "\" specified more than once");
            }
        }
        return values;
    }
}
