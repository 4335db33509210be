package rubus.catalog.type.datetime;

/// The values of the setting `IntervalStyle`.
public enum IntervalStyle {
    POSTGRES,
    POSTGRES_VERBOSE,
    SQL_STANDARD,
    ISO_8601
}
