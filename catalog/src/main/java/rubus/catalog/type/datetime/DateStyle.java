package rubus.catalog.type.datetime;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import rubus.storage.error.SqlException;

/// The setting `DateStyle`: how dates are written, and how an ambiguous date such as `01/02/03` is read.
public record DateStyle(Format format, Order order) {
    public static final DateStyle DEFAULT = new DateStyle(Format.ISO, Order.MDY);

    public enum Format {
        ISO("ISO"),
        SQL("SQL"),
        POSTGRES("Postgres"),
        GERMAN("German");

        private final String label;

        Format(String label) {
            this.label = label;
        }
    }

    public enum Order {
        YMD,
        DMY,
        MDY
    }

    /// This style, changed by a value given to SET, which may name the format, the order or both.
    public DateStyle with(String setting) {
        Set<Format> formats = EnumSet.noneOf(Format.class);
        Set<Order> orders = EnumSet.noneOf(Order.class);
        DateStyle base = this;
        for (String item : setting.isBlank() ? new String[0] : setting.split(",", -1)) {
            String word = item.replace("\"", "").strip().toLowerCase(Locale.ROOT);
            switch (word) {
                case "iso" -> formats.add(Format.ISO);
                case "sql" -> formats.add(Format.SQL);
                case "postgres", "postgresql" -> formats.add(Format.POSTGRES);
                case "german" -> formats.add(Format.GERMAN);
                case "ymd" -> orders.add(Order.YMD);
                case "dmy", "euro", "european" -> orders.add(Order.DMY);
                case "mdy", "us", "noneuro", "noneuropean" -> orders.add(Order.MDY);
                case "default" -> base = DEFAULT;
                default -> throw invalid(setting).detail("Unrecognized key word: \"" + word + "\".");
            }
        }
        if (formats.size() > 1 || orders.size() > 1) {
            throw invalid(setting).detail("Conflicting \"datestyle\" specifications.");
        }
        Order impliedOrder = formats.contains(Format.GERMAN) ? Order.DMY : base.order;
        return new DateStyle(
                formats.stream().findAny().orElse(base.format),
                orders.stream().findAny().orElse(impliedOrder));
    }

    /// The style as SHOW prints it.
    @Override
    public String toString() {
        return format.label + ", " + order;
    }

    private static SqlException invalid(String setting) {
        return new SqlException(
                INVALID_PARAMETER_VALUE, "invalid value for parameter \"DateStyle\": \"" + setting + "\"");
    }
}
