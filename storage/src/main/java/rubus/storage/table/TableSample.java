package rubus.storage.table;

import rubus.storage.vector.BatchSource;

/// Rows picked for ANALYZE, in storage order, with estimates for the whole table.
public record TableSample(BatchSource rows, double liveRows, double deadRows) {}
