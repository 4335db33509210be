package rubus.storage.table;

/// One pass over a table under one snapshot, cut into morsels that are numbered in storage order. It is immutable.
public interface TableScan {
    int morselCount();
}
