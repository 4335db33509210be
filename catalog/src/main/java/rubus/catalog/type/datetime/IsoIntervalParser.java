package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.TimeField.DAY;
import static rubus.catalog.type.datetime.TimeField.HOUR;
import static rubus.catalog.type.datetime.TimeField.MINUTE;
import static rubus.catalog.type.datetime.TimeField.MONTH;
import static rubus.catalog.type.datetime.TimeField.SECOND;
import static rubus.catalog.type.datetime.TimeField.WEEK;
import static rubus.catalog.type.datetime.TimeField.YEAR;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads an ISO 8601 duration: `P1Y2M3DT4H5M6S`, `P0001-02-03T04:05:06` or `P00010203T040506`.
final class IsoIntervalParser {
    private static final String NUMBER = "(-?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)";
    private static final Pattern DESIGNATED = Pattern.compile(NUMBER + "([A-Z])");
    /// Beyond this a double no longer holds every whole number.
    private static final double GREATEST_QUANTITY = 1e15;

    /// The part before the `T` or after it. Weeks come last, since only a designator can name them.
    private record Half(String designators, List<TimeField> units, Pattern runTogether, Pattern separated) {
        Half(String designators, List<TimeField> units, int leadingDigits, char separator) {
            this(
                    designators,
                    units,
                    Pattern.compile("(\\d{" + leadingDigits + "})(\\d\\d)(\\d\\d(?:\\.\\d*)?)"),
                    Pattern.compile(NUMBER + "(?:" + separator + NUMBER + "(?:" + separator + NUMBER + ")?)?"));
        }
    }

    private static final Half DATE = new Half("YMDW", List.of(YEAR, MONTH, DAY, WEEK), 4, '-');
    private static final Half TIME = new Half("HMS", List.of(HOUR, MINUTE, SECOND), 2, ':');

    private final Source source;
    private final IntervalBuilder total;

    private IsoIntervalParser(Source source) {
        this.source = source;
        this.total = new IntervalBuilder(source);
    }

    static Interval parse(Source source) {
        if (source.text().length() < 2) {
            throw source.badFormat();
        }
        IsoIntervalParser parser = new IsoIntervalParser(source);
        String[] halves = source.text().substring(1).split("T", 2);
        parser.read(halves[0], DATE);
        if (halves.length > 1) {
            parser.read(halves[1], TIME);
        }
        return parser.total.build();
    }

    private void read(String text, Half half) {
        Matcher parts = half.runTogether.matcher(text);
        if (parts.matches() || parts.usePattern(half.separated).matches()) {
            for (int group = 1; group <= parts.groupCount() && parts.group(group) != null; group++) {
                add(parts.group(group), half.units.get(group - 1));
            }
            return;
        }
        parts.usePattern(DESIGNATED);
        for (int at = 0; at < text.length(); at = parts.end()) {
            int unit = parts.region(at, text.length()).lookingAt() ? half.designators.indexOf(parts.group(2)) : -1;
            if (unit < 0) {
                throw source.badFormat();
            }
            add(parts.group(1), half.units.get(unit));
        }
    }

    private void add(String number, TimeField unit) {
        double value = Double.parseDouble(number);
        if (Math.abs(value) > GREATEST_QUANTITY) {
            throw source.fieldOverflow();
        }
        total.add((long) value, value % 1, unit);
    }
}
