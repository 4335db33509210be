package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;

import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The type `time`, from 00:00 to 24:00 inclusive.
public final class TimeType extends MicrosecondType {
    public TimeType(TypeName name) {
        super(name);
    }

    @Override
    protected long parse(Bytes text, int typmod, TypeContext context) {
        return round(DateTimeParser.parseTime(text, context), typmod);
    }

    @Override
    protected void print(long value, BytesBuilder out, TypeContext context) {
        DateTimePrinter.printTime(value, out);
    }

    @Override
    protected long received(long value, int typmod) {
        return round(checked(value), typmod);
    }

    static long checked(long value) {
        if (value < 0 || value > MICROS_PER_DAY) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "time out of range");
        }
        return value;
    }
}
