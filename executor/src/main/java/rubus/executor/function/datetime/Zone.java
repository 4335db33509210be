/// An argument that names a time zone.
record Zone(ZoneId id) {
    static Zone from(String name) {
        return new Zone(TimeZones.resolve(name));
    }
}
