package rubus.executor.copy;

import rubus.catalog.type.SqlType;

/// One field of each row that is copied.
public record CopyColumn(String name, SqlType type) {}
