package rubus.catalog.type.datetime;

import rubus.catalog.setting.DateStyle;
import rubus.catalog.setting.FormatSettings;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The types `timestamp` and `timestamptz`.
public final class TimestampType extends MicrosecondType {
    private final boolean hasZone;

    private TimestampType(TypeName name, boolean hasZone) {
        super(name);
        this.hasZone = hasZone;
    }

    public static TimestampType withZone(TypeName name) {
        return new TimestampType(name, true);
    }

    public static TimestampType withoutZone(TypeName name) {
        return new TimestampType(name, false);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        long value = hasZone
                ? DateTimeParser.parseTimestampWithZone(text, context)
                : DateTimeParser.parseTimestamp(text, context);
        return round(value, typmod);
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        DateStyle style = context.settings().get(FormatSettings.DATE_STYLE);
        DateTimePrinter.printTimestamp(value, hasZone ? TimeZones.ofSession(context) : null, style, out);
    }

    @Override
    protected long received(long value, int typmod) {
        return Timestamps.isFinite(value) ? round(Timestamps.checked(value), typmod) : value;
    }

    @Override
    long round(long value, int typmod) {
        return Timestamps.isFinite(value) ? Timestamps.checked(super.round(value, typmod)) : value;
    }
}
