package rubus.storage.sort;

import rubus.storage.error.Cancellation;
import rubus.storage.file.TemporaryFiles;

/// What long-running work on many rows is given: memory, a place for the overflow, and a way to be stopped.
public record Workspace(MemoryBudget memory, TemporaryFiles files, Cancellation cancellation) {}
