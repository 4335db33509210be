package rubus.catalog.setting;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The usual types of settings.
public final class SettingTypes {
    public static final SettingType<Boolean> BOOLEAN = new Switch();
    public static final SettingType<String> TEXT = (_, text, _) -> text;

    private SettingTypes() {}

    public static SettingType<Integer> integer(int minimum, int maximum) {
        return new Quantity<>(true, Unit.NONE, minimum, maximum, number -> (int) number, Integer::doubleValue);
    }

    public static SettingType<Double> real(double minimum, double maximum) {
        return new Quantity<>(false, Unit.NONE, minimum, maximum, number -> number, Double::doubleValue);
    }

    /// A whole number of `unit`s, at least `minimum` of them. The value is in bytes.
    public static SettingType<Long> bytes(Unit unit, int minimum) {
        return new Quantity<>(
                true,
                unit,
                minimum,
                Integer.MAX_VALUE,
                count -> Math.round(count) * unit.size(),
                bytes -> (double) bytes / unit.size());
    }

    /// A whole number of `unit`s.
    public static SettingType<Duration> duration(Unit unit, int minimum, int maximum) {
        return duration(true, unit, minimum, maximum);
    }

    /// A number of milliseconds that may have a fraction.
    public static SettingType<Duration> fineDuration(int minimum, int maximum) {
        return duration(false, Unit.MILLISECONDS, minimum, maximum);
    }

    /// One of an enum's constants, each written as its `toString()` in lower case.
    public static <E extends Enum<E>> SettingType<E> choice(Class<E> choices) {
        return choice(choices, Map.of());
    }

    /// Like [#choice(Class)], with further spellings.
    public static <E extends Enum<E>> SettingType<E> choice(Class<E> choices, Map<String, E> synonyms) {
        return new Choice<>(Arrays.asList(choices.getEnumConstants()), synonyms);
    }

    /// `type`, refusing as unsupported the values that the server could not honour.
    public static <T> SettingType<T> only(SettingType<T> type, Predicate<T> supported) {
        return new Restricted<>(type, supported);
    }

    private static SettingType<Duration> duration(boolean whole, Unit unit, int minimum, int maximum) {
        double nanos = unit.size() * 1000.0;
        return new Quantity<>(
                whole,
                unit,
                minimum,
                maximum,
                count -> Duration.ofNanos(Math.round(count * nanos)),
                duration -> duration.toNanos() / nanos);
    }

    private record Switch() implements SettingType<Boolean> {
        @Override
        public Boolean parse(String name, String text, Boolean current) {
            String word = text.toLowerCase(Locale.ROOT);
            if (abbreviates(word, "true", "yes", "on", "1")) {
                return true;
            }
            if (abbreviates(word, "false", "no", "off", "0")) {
                return false;
            }
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "parameter \"" + name + "\" requires a Boolean value");
        }

        @Override
        public String show(Boolean value) {
            return value ? "on" : "off";
        }

        @Override
        public Domain domain() {
            return Domain.of("bool", List.of());
        }

        private static boolean abbreviates(String word, String... spellings) {
            return !word.isEmpty()
                    && !word.equals("o")
                    && Arrays.stream(spellings).anyMatch(spelling -> spelling.startsWith(word));
        }
    }

    private record Choice<E>(List<E> choices, Map<String, E> synonyms) implements SettingType<E> {
        @Override
        public E parse(String name, String text, E current) {
            String word = text.toLowerCase(Locale.ROOT);
            for (E choice : choices) {
                if (show(choice).equals(word)) {
                    return choice;
                }
            }
            E synonym = synonyms.get(word);
            if (synonym == null) {
                throw Setting.invalidValue(name, text)
                        .hint("Available values: " + String.join(", ", domain().choices()) + ".");
            }
            return synonym;
        }

        @Override
        public String show(E value) {
            return String.valueOf(value).toLowerCase(Locale.ROOT);
        }

        @Override
        public Domain domain() {
            return Domain.of("enum", choices.stream().map(this::show).toList());
        }
    }

    private record Restricted<T>(SettingType<T> type, Predicate<T> supported) implements SettingType<T> {
        @Override
        public T parse(String name, String text, T current) {
            T value = type.parse(name, text, current);
            if (!supported.test(value)) {
                throw SqlException.notSupported("value \"" + text + "\" for parameter \"" + name + "\"");
            }
            return value;
        }

        @Override
        public String show(T value) {
            return type.show(value);
        }

        @Override
        public String showWithoutUnit(T value) {
            return type.showWithoutUnit(value);
        }

        @Override
        public Domain domain() {
            return type.domain();
        }
    }
}
