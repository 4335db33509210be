package rubus.catalog.setting;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// A bounded number of some unit, such as `64MB`, `1.5s` or `0.2`.
///
/// @param whole whether the number is rounded to an integer
/// @param toValue makes the setting's value from a count of `unit`s, and `toCount` does the reverse
record Quantity<T>(
        boolean whole,
        Unit unit,
        double minimum,
        double maximum,
        DoubleFunction<T> toValue,
        ToDoubleFunction<T> toCount)
        implements SettingType<T> {
    private static final Pattern SYNTAX = Pattern.compile("""
            (?x) \\s*+
            (?: 0[xX] (?<hex> \\p{XDigit}{1,16}+ )
              | (?<decimal> [-+]?+ (?: \\d++ \\.?+ \\d*+ | \\.\\d++ ) (?: [eE] [-+]?+ \\d++ )?+ ) )
            \\s*+ (?<unit> \\S*+ ) \\s*+""");

    @Override
    public T parse(String name, String text, T current) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw Setting.invalidValue(name, text);
        }
        double count = parts.group("hex") != null
                ? new BigInteger(parts.group("hex"), 16).doubleValue()
                : Double.parseDouble(parts.group("decimal"));
        if (!parts.group("unit").isEmpty()) {
            count = count * unitCalled(parts.group("unit"), name, text).size() / unit.size();
        }
        if (whole) {
            count = Math.rint(count);
        }
        if (Double.isInfinite(count) || (whole && count != (int) count)) {
            throw Setting.invalidValue(name, text).hint("Value exceeds integer range.");
        }
        if (count < minimum || count > maximum) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "%s is outside the valid range for parameter \"%s\" (%s .. %s)"
                            .formatted(
                                    (print(count) + " " + unit.symbol()).strip(),
                                    name,
                                    print(minimum),
                                    print(maximum)));
        }
        return toValue.apply(count);
    }

    /// Uses the largest unit that leaves no fraction.
    @Override
    public String show(T value) {
        double count = toCount.applyAsDouble(value);
        long amount = Math.round(count * unit.size());
        for (Unit larger : unit.alternatives().reversed()) {
            if (amount > 0 && amount % larger.size() == 0) {
                return amount / larger.size() + larger.symbol();
            }
        }
        return print(count);
    }

    @Override
    public String showWithoutUnit(T value) {
        return print(toCount.applyAsDouble(value));
    }

    @Override
    public Domain domain() {
        return new Domain(
                whole ? "integer" : "real",
                unit == Unit.NONE ? null : unit.symbol(),
                print(minimum),
                print(maximum),
                List.of());
    }

    private Unit unitCalled(String symbol, String name, String text) {
        List<String> symbols = unit.alternatives().stream().map(Unit::symbol).toList();
        if (symbols.contains(symbol)) {
            return unit.alternatives().get(symbols.indexOf(symbol));
        }
        SqlException error = Setting.invalidValue(name, text);
        if (!symbols.isEmpty()) {
            error.hint("Valid units for this parameter are \"%s\", and \"%s\"."
                    .formatted(String.join("\", \"", symbols.subList(0, symbols.size() - 1)), symbols.getLast()));
        }
        throw error;
    }

    private String print(double count) {
        return whole
                ? Long.toString(Math.round(count))
                : new BigDecimal(count, new MathContext(6)).stripTrailingZeros().toPlainString();
    }
}
