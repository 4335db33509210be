package rubus.catalog.setting;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// How the values of a setting are read and printed. [SettingTypes] makes the usual ones.
public interface SettingType<T> {
    /// What `pg_settings` says about a type.
    record Domain(
            String kind,
            @Nullable String unit,
            @Nullable String minimum,
            @Nullable String maximum,
            List<String> choices) {
        static Domain of(String kind, List<String> choices) {
            return new Domain(kind, null, null, null, choices);
        }
    }

    /// Reads `text` as a value of the setting called `name`, or throws. Text that gives only part of a value, as
    /// `DateStyle` allows, takes the rest from `current`.
    T parse(String name, String text, T current);

    /// The value as `SHOW` prints it.
    default String show(T value) {
        return String.valueOf(value);
    }

    /// The value as `pg_settings` prints it: a quantity in the setting's own unit, which is left out.
    default String showWithoutUnit(T value) {
        return show(value);
    }

    default Domain domain() {
        return Domain.of("string", List.of());
    }
}
