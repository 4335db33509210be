package rubus.pax.options;

import static java.util.stream.Collectors.joining;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// An option whose values are the names of an enum's constants, in any letter case.
record Choice<E extends Enum<E>>(String name, Class<E> choices) {
    /// The value among `options`, or null if there is none.
    @Nullable
    E valueIn(Map<String, String> options) {
        String value = options.get(name);
        if (value == null) {
            return null;
        }
        for (E choice : choices.getEnumConstants()) {
            if (choice.name().equalsIgnoreCase(value)) {
                return choice;
            }
        }
        String allowed = Arrays.stream(choices.getEnumConstants())
                .map(choice -> "\"" + choice.name().toLowerCase(Locale.ROOT) + "\"")
                .collect(joining(", "));
        throw new SqlException(INVALID_PARAMETER_VALUE, "invalid value for option \"" + name + "\": " + value)
                .detail("Valid values are " + allowed + ".");
    }
}
