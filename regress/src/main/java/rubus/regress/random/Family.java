package rubus.regress.random;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/// Types whose values can stand in for one another. Each has few values, so that equal ones are common.
enum Family {
    INTEGER,
    NUMERIC,
    FLOAT,
    TEXT,
    BOOLEAN,
    DATE,
    TIMESTAMP;

    /// Integers are the likeliest.
    static Family any(Dice dice) {
        return dice.percent(30) ? INTEGER : dice.oneOf(List.of(values()));
    }

    String type(Dice dice) {
        return switch (this) {
            case INTEGER -> dice.oneOf("int2", "int4", "int4", "int8");
            case NUMERIC -> dice.oneOf("numeric(12,2)", "numeric");
            case FLOAT -> "float8";
            case TEXT -> dice.oneOf("text", "text", "text", "varchar(20)", "varchar(20)", "char(20)");
            case BOOLEAN -> "bool";
            case DATE -> "date";
            case TIMESTAMP -> "timestamp";
        };
    }

    String literal(Dice dice) {
        return switch (this) {
            case INTEGER -> "(" + dice.between(-2, dice.percent(80) ? 6 : 30) + ")";
            case NUMERIC -> "(" + BigDecimal.valueOf(25L * dice.between(-4, 16), 2) + ")";
            case FLOAT -> "'" + dice.between(-4, 16) / 4.0 + "'::float8";
            case TEXT -> "'" + dice.oneOf("", "a", "A", "ab", "abc", "b", "b ", "ba", "é", "10", "9", "a%") + "'::text";
            case BOOLEAN -> dice.oneOf("true", "false");
            case DATE -> "date '" + day(dice) + "'";
            case TIMESTAMP -> "timestamp '" + day(dice) + dice.oneOf("'", " 06:30'", " 23:59:59.5'");
        };
    }

    private static LocalDate day(Dice dice) {
        return LocalDate.of(2024, 2, 26).plusDays(dice.percent(85) ? dice.below(7) : dice.between(-99, 99));
    }
}
