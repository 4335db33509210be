package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import java.time.ZoneId;
import rubus.catalog.type.Encoded;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// A time of day with its offset from UTC. It is stored as the microseconds and then the seconds west of Greenwich.
public record ZonedTime(long micros, int secondsEast) implements Encoded {
    static final int STORED_LENGTH = Long.BYTES + Integer.BYTES;

    public static ZonedTime from(Bytes stored) {
        return new ZonedTime(
                LittleEndian.getLong(stored.array(), stored.offset()),
                -LittleEndian.getInt(stored.array(), stored.offset() + Long.BYTES));
    }

    /// What a zone's clocks show at a finite instant.
    public static ZonedTime at(long instant, ZoneId zone) {
        return new ZonedTime(
                Timestamps.timeOfDay(Timestamps.toLocal(instant, zone)), Timestamps.offsetAt(instant, zone));
    }

    /// A time on a day in a zone, with the offset that the zone has then.
    public static ZonedTime on(long date, long micros, ZoneId zone) {
        long local = Timestamps.of(date, micros);
        return new ZonedTime(micros, (int) ((local - Timestamps.toUtc(local, zone)) / MICROS_PER_SECOND));
    }

    /// The microseconds from midnight UTC, which may be less than none or more than a day.
    public long utc() {
        return micros - secondsEast * MICROS_PER_SECOND;
    }

    public ZonedTime withTime(long newMicros) {
        return new ZonedTime(newMicros, secondsEast);
    }

    @Override
    public Bytes bytes() {
        byte[] array = new byte[STORED_LENGTH];
        LittleEndian.setLong(array, 0, micros);
        LittleEndian.setInt(array, Long.BYTES, -secondsEast);
        return Bytes.of(array);
    }
}
