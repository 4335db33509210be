package rubus.storage.table;

import java.util.List;
import rubus.storage.value.KeyColumn;

/// How to rewrite a table. Every row that all snapshots see comes out frozen.
///
/// @param order what CLUSTER sorts by, in the table's column numbers; if empty, rows keep their order
/// @param memoryBytes the most memory for sorting
public record RewriteOptions(List<KeyColumn> order, long memoryBytes) {}
