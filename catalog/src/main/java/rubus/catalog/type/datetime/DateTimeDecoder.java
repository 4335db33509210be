package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.FormatSettings;
import rubus.catalog.type.TypeContext;

/// Gives each [Token] of a date, time or timestamp its meaning, from left to right. Nothing may be said twice.
final class DateTimeDecoder {
    private static final Pattern NUMBER = Pattern.compile("(\\d+)(\\.\\d*|)");
    private static final Pattern DATE_PART = Pattern.compile("\\d+|[a-z]+");
    private static final int NOON = 12;
    private static final int RUN_TOGETHER_DIGITS = 6;

    private final Source source;
    private final TypeContext context;
    private final boolean timeOnly;
    private final DateFields date;
    private final Set<Keyword.Kind> keywordsSeen = EnumSet.noneOf(Keyword.Kind.class);

    private @Nullable ClockReading clock;
    private @Nullable ZoneId zone;
    private @Nullable Keyword meridiem;
    private @Nullable Keyword infinity;
    private Keyword.@Nullable Kind prefix;
    private boolean beforeChrist;

    private DateTimeDecoder(Source source, TypeContext context, boolean timeOnly) {
        this.source = source;
        this.context = context;
        this.timeOnly = timeOnly;
        this.date = new DateFields(
                source, context.settings().get(FormatSettings.DATE_STYLE).order());
    }

    /// With `timeOnly`, a time is required and a date is optional; without, the other way round.
    static Reading decode(Source source, TypeContext context, boolean timeOnly) {
        DateTimeDecoder decoder = new DateTimeDecoder(source, context, timeOnly);
        List<Token> tokens = Token.split(source);
        decoder.addAll(tokens);
        return decoder.finish();
    }

    private void addAll(List<Token> tokens) {
        boolean dateExpected = !timeOnly || (tokens.size() > 1 && beginsWithDate(tokens));
        for (Token token : tokens) {
            if (prefix == Keyword.Kind.JULIAN_DAY_FOLLOWS) {
                addJulianDay(token.text());
                prefix = null;
                continue;
            }
            boolean dateOpen = dateExpected && prefix == null;
            prefix = null;
            switch (token.kind()) {
                case CLOCK -> setClock(ClockReading.parse(token.text(), false, source));
                case COMPOUND -> addCompound(token, dateOpen && !date.hasMonthAndDay());
                case NUMBER -> addNumber(token.text(), dateOpen && !date.isComplete());
                case SIGNED -> setZone(TimeZones.parseOffset(token.text(), source));
                case WORD -> addWord(token.text());
            }
        }
    }

    private static boolean beginsWithDate(List<Token> tokens) {
        return (tokens.getFirst().kind() == Token.Kind.COMPOUND
                        && tokens.getLast().kind() == Token.Kind.COMPOUND)
                || tokens.stream().skip(1).anyMatch(token -> token.kind() == Token.Kind.CLOCK);
    }

    private void addCompound(Token token, boolean dateOpen) {
        if (dateOpen) {
            addDate(token.text());
        } else if (token.startsWithDigit()) {
            addRunTogetherTime(beforeOffset(token.text()));
        } else {
            setZone(TimeZones.resolve(token.text()));
        }
    }

    /// A month's name goes first, because it settles what the numbers around it are.
    private void addDate(String text) {
        List<String> parts =
                DATE_PART.matcher(text).results().map(part -> part.group()).toList();
        for (String part : parts) {
            if (Character.isLetter(part.charAt(0))) {
                Keyword keyword = Keyword.find(part);
                if (keyword == null || keyword.kind() != Keyword.Kind.MONTH) {
                    throw source.badFormat();
                }
                date.addMonthName(keyword.number());
            }
        }
        parts.stream().filter(part -> Character.isDigit(part.charAt(0))).forEach(date::addNumber);
        if (!date.isComplete()) {
            throw source.badFormat();
        }
    }

    private void addNumber(String text, boolean dateOpen) {
        boolean hasPoint = text.contains(".");
        if (!dateOpen || (hasPoint && !date.isEmpty())) {
            addRunTogetherTime(text);
        } else if (hasPoint) {
            addDate(text);
        } else if (text.length() >= RUN_TOGETHER_DIGITS && (date.isEmpty() || clock == null)) {
            date.setRunTogether(text);
        } else {
            date.addNumber(text);
        }
    }

    /// Takes `hhmm` or `hhmmss`, with or without a fraction.
    private void addRunTogetherTime(String text) {
        Matcher parts = source.match(NUMBER, text);
        int digits = parts.group(1).length();
        if (digits != RUN_TOGETHER_DIGITS && digits != RUN_TOGETHER_DIGITS - 2) {
            throw source.badFormat();
        }
        int value = Integer.parseInt(parts.group(1)) * (digits == RUN_TOGETHER_DIGITS ? 1 : 100);
        long fraction = Source.fractionInMicros(parts.group(2));
        setClock(ClockReading.of(value / 10_000, value / 100 % 100, value % 100, fraction, source));
    }

    private void addJulianDay(String text) {
        Matcher parts = source.match(NUMBER, beforeOffset(text));
        date.setExactly((long) Dates.JULIAN_EPOCH + source.parseInt(parts.group(1)));
        if (!parts.group(2).isEmpty()) {
            setClock(new ClockReading(0, (long) (Source.fraction(parts.group(2)) * MICROS_PER_DAY)));
        }
    }

    /// Takes the zone from a number that runs on into a negative offset, as in `040506-08`, and returns the number.
    private String beforeOffset(String text) {
        int minus = text.indexOf('-');
        if (minus < 0) {
            return text;
        }
        setZone(TimeZones.parseOffset(text.substring(minus), source));
        return text.substring(0, minus);
    }

    private void addWord(String word) {
        Keyword keyword = Keyword.find(word);
        if (keyword == null) {
            setZone(TimeZones.find(word));
            return;
        }
        if (!keywordsSeen.add(keyword.kind()) && keyword.kind() != Keyword.Kind.NOISE) {
            throw source.badFormat();
        }
        switch (keyword.kind()) {
            case MONTH -> date.addMonthName(keyword.number());
            case RELATIVE_DAY ->
                date.setExactly((long) Dates.ofTimestamp(Timestamps.localNow(context)) + keyword.number());
            case NOW -> setMoment(Timestamps.of(context.transactionStart()), TimeZones.ofSession(context));
            case EPOCH -> setMoment(Timestamps.UNIX_EPOCH, ZoneOffset.UTC);
            case MIDNIGHT -> {
                setClock(new ClockReading(0, 0));
                setZone(ZoneOffset.UTC);
            }
            case INFINITY -> infinity = keyword;
            case MERIDIEM -> meridiem = keyword;
            case ERA -> beforeChrist = keyword.number() < 0;
            case TIME_FOLLOWS, JULIAN_DAY_FOLLOWS -> prefix = keyword.kind();
            case WEEKDAY, NOISE -> {}
        }
    }

    private void setMoment(long instant, ZoneId seenFrom) {
        long local = Timestamps.toLocal(instant, seenFrom);
        date.setExactly(Dates.ofTimestamp(local));
        setClock(new ClockReading(0, Timestamps.timeOfDay(local)));
        setZone(ZoneOffset.ofTotalSeconds(Timestamps.offsetAt(instant, seenFrom)));
    }

    private void setClock(ClockReading reading) {
        if (clock != null) {
            throw source.badFormat();
        }
        clock = reading;
    }

    private void setZone(@Nullable ZoneId named) {
        if (zone != null || named == null) {
            throw source.badFormat();
        }
        zone = named;
    }

    private Reading finish() {
        if (infinity != null) {
            if (timeOnly || !date.isEmpty() || clock != null) {
                throw source.badFormat();
            }
            return infinity.number() < 0 ? Reading.NEGATIVE_INFINITY : Reading.INFINITY;
        }
        long time = clock == null ? 0 : timeOfDay(clock);
        long day = date.resolve(beforeChrist);
        boolean lacksTime = clock == null || keywordsSeen.contains(Keyword.Kind.EPOCH);
        if (prefix != null || (timeOnly ? lacksTime : !date.isComplete())) {
            throw source.badFormat();
        }
        return new Reading(day, time, zone);
    }

    private long timeOfDay(ClockReading reading) {
        long micros = reading.toMicros(source);
        if (micros > MICROS_PER_DAY || (meridiem != null && reading.hours() > NOON)) {
            throw source.fieldOverflow();
        }
        if (meridiem == null) {
            return micros;
        }
        return micros + (meridiem.number() - (reading.hours() == NOON ? NOON : 0)) * MICROS_PER_HOUR;
    }
}
