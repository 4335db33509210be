package rubus.catalog.setting;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// How dates are printed, and in which order the fields of an ambiguous date are read.
public record DateStyle(Output output, Order order) {
    public static final DateStyle DEFAULT = new DateStyle(Output.ISO, Order.MDY);

    public enum Output {
        ISO,
        SQL,
        POSTGRES,
        GERMAN
    }

    public enum Order {
        MDY,
        DMY,
        YMD
    }

    /// Reads a list of key words. The half that it does not mention stays as in `current`.
    static DateStyle parse(String name, String text, DateStyle current) {
        Output output = null;
        Order order = null;
        for (String word : NameList.parse(name, text)) {
            String key = word.toUpperCase(Locale.ROOT);
            switch (key.startsWith("POSTGRES") ? "POSTGRES" : key) {
                case "ISO", "SQL", "GERMAN" -> output = agree(output, Output.valueOf(key), name, text);
                case "POSTGRES" -> output = agree(output, Output.POSTGRES, name, text);
                case "YMD" -> order = agree(order, Order.YMD, name, text);
                case "DMY", "EURO", "EUROPEAN" -> order = agree(order, Order.DMY, name, text);
                case "MDY", "US", "NONEURO", "NONEUROPEAN" -> order = agree(order, Order.MDY, name, text);
                case "DEFAULT" -> current = DEFAULT;
                default -> throw Setting.invalidValue(name, text).detail("Unrecognized key word: \"" + word + "\".");
            }
        }
        if (order == null) {
            order = output == Output.GERMAN ? Order.DMY : current.order;
        }
        return new DateStyle(output != null ? output : current.output, order);
    }

    @Override
    public String toString() {
        return switch (output) {
            case ISO, SQL -> output + ", " + order;
            case POSTGRES -> "Postgres, " + order;
            case GERMAN -> "German, " + order;
        };
    }

    private static <T> T agree(@Nullable T earlier, T later, String name, String text) {
        if (earlier != null && !earlier.equals(later)) {
            throw Setting.invalidValue(name, text).detail("Conflicting \"datestyle\" specifications.");
        }
        return later;
    }
}
