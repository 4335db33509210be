package rubus.catalog.type.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.type.LongType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `money`: a number of cents, written as the C locale has it.
public final class MoneyType extends LongType {
    public static final int SCALE = 2;

    private static final Pattern FORM =
            Pattern.compile("\\s*+\\$?+\\s*+([-+(]?+)\\s*+\\$?+\\s*+([\\d,]*+)(?:\\.([\\d,]*+))?+([-+)$\\s]*+)");
    private static final int MOST_DIGITS = 18;

    public MoneyType(TypeName name) {
        super(name, StoredForm.SIGNED, Long.BYTES);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        Matcher parts = FORM.matcher(text.toString());
        if (!parts.matches()) {
            throw invalidSyntax(text);
        }
        String whole = parts.group(2).replace(",", "").replaceFirst("^0+", "");
        String fraction = (Objects.toString(parts.group(3), "").replace(",", "") + "000").substring(0, SCALE + 1);
        boolean negative = parts.group(1).matches("[-(]") || parts.group(4).contains("-");
        BigInteger cents = whole.length() > MOST_DIGITS
                ? null
                : new BigDecimal((negative ? "-0" : "0") + whole + "." + fraction)
                        .setScale(SCALE, RoundingMode.HALF_UP)
                        .unscaledValue();
        if (cents == null || cents.bitLength() >= Long.SIZE) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "value \"" + text + "\" is out of range for type money");
        }
        return cents.longValue();
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        out.append(String.format(
                Locale.ROOT,
                "%s$%,.2f",
                value < 0 ? "-" : "",
                BigDecimal.valueOf(value, SCALE).abs()));
    }

    @Override
    public boolean hasImmutableText() {
        return false;
    }
}
