package rubus.catalog.type.datetime;

import static rubus.storage.error.SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE;

import java.time.ZoneId;
import java.util.List;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.value.Keys;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// `time with time zone`. Values order by the time in UTC and then from east to west.
public final class ZonedTimeType extends BytesType {
    private static final int OFFSET_LIMIT_SECONDS = 16 * 3600;

    public ZonedTimeType(TypeName name) {
        super(name, StoredForm.FIXED, ZonedTime.STORED_LENGTH, Long.BYTES);
    }

    @Override
    public int typmod(List<Integer> arguments) {
        return MicrosecondType.typmod(this, arguments);
    }

    @Override
    public String displayName(int typmod) {
        return MicrosecondType.displayName(this, typmod);
    }

    @Override
    public void fit(Vector values, int row, int typmod, boolean explicit, Vector out, int outRow) {
        ((BytesVector) out).set(outRow, round(ZonedTime.from(((BytesVector) values).get(row)), typmod));
    }

    private static Bytes round(ZonedTime time, int typmod) {
        return time.withTime(Timestamps.round(time.micros(), typmod)).bytes();
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        Source source = new Source(text.toString(), displayName());
        Reading reading = DateTimeDecoder.decode(source, context, true);
        ZoneId zone = reading.zone();
        boolean dated = reading.date() != Reading.NO_DATE;
        if (zone != null && !dated && !zone.getRules().isFixedOffset()) {
            throw source.badFormat();
        }
        long date = dated ? reading.date() : Dates.ofTimestamp(Timestamps.localNow(context));
        return round(ZonedTime.on(date, reading.time(), zone != null ? zone : TimeZones.ofSession(context)), typmod);
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        ZonedTime time = ZonedTime.from(value);
        DateTimePrinter.printTime(time.micros(), out);
        out.append(DateTimePrinter.offsetText(time.secondsEast()));
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        long micros = TimeType.checked(reader.readLong());
        int west = reader.readInt();
        reader.expectEnd();
        if (west <= -OFFSET_LIMIT_SECONDS || west >= OFFSET_LIMIT_SECONDS) {
            throw new SqlException(INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
        }
        return round(new ZonedTime(micros, -west), typmod);
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        ZonedTime time = ZonedTime.from(value);
        out.appendLong(time.micros());
        out.appendInt(-time.secondsEast());
    }

    @Override
    protected Bytes significant(Bytes value) {
        ZonedTime time = ZonedTime.from(value);
        BytesBuilder key = new BytesBuilder();
        Keys.writeInteger(time.utc(), key);
        Keys.writeInteger(-time.secondsEast(), key);
        return key.view();
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }

    @Override
    public int hash(Vector values, int row) {
        ZonedTime time = ZonedTime.from(((BytesVector) values).get(row));
        return PostgresHash.ofLong(time.micros()) ^ PostgresHash.ofInt(-time.secondsEast());
    }
}
