package rubus.executor.function.datetime;

import java.time.ZoneId;
import rubus.catalog.type.datetime.TimeZones;

/// An argument that names a time zone.
record Zone(ZoneId id) {
    static Zone from(String name) {
        return new Zone(TimeZones.resolve(name));
    }
}
