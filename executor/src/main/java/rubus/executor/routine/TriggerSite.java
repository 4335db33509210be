package rubus.executor.routine;

import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TriggerDescriptor;

/// A trigger and the table that it is on: all that its function's variables depend on between one row and the next.
record TriggerSite(Relation table, TriggerDescriptor trigger) {}
