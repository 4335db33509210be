package rubus.catalog.setting;

import java.util.List;

/// The unit in which a setting is counted when its value names none.
public enum Unit {
    NONE("", 1),
    BYTES("B", 1),
    KILOBYTES("kB", 1L << 10),
    PAGES("32kB", 1L << 15),
    MEGABYTES("MB", 1L << 20),
    GIGABYTES("GB", 1L << 30),
    TERABYTES("TB", 1L << 40),
    MICROSECONDS("us", 1),
    MILLISECONDS("ms", 1_000),
    SECONDS("s", 1_000_000),
    MINUTES("min", 60_000_000),
    HOURS("h", 3_600_000_000L),
    DAYS("d", 86_400_000_000L);

    private final String symbol;
    private final long size;

    Unit(String symbol, long size) {
        this.symbol = symbol;
        this.size = size;
    }

    String symbol() {
        return symbol;
    }

    /// In bytes or microseconds.
    long size() {
        return size;
    }

    /// The units that a value may be written in, smallest first.
    List<Unit> alternatives() {
        return switch (this) {
            case NONE -> List.of();
            case BYTES, KILOBYTES, PAGES, MEGABYTES, GIGABYTES, TERABYTES ->
                List.of(BYTES, KILOBYTES, MEGABYTES, GIGABYTES, TERABYTES);
            case MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS ->
                List.of(MICROSECONDS, MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS);
        };
    }
}
