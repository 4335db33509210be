package rubus.storage.relation;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.table.TableActivity;

/// All that storage knows about a relation.
///
/// @param node the number of its file on every segment
/// @param options as [TableAccessMethod#checkOptions] returned them
/// @param toast its TOAST table, which has one index and lives wherever this relation does; or null
/// @param activity the counters of a segment, the same object for as long as the relation exists
/// @param sides the side tables that it has so far, by prefix
/// @param systemTables those that its access method asks for, by name
/// @param isExpendable whether a crash may lose its latest changes
public record RelationSpec(
        int oid,
        String name,
        int database,
        int node,
        TableAccessMethod method,
        List<StoredColumn> columns,
        Map<String, String> options,
        Distribution distribution,
        List<IndexSpec> indexes,
        @Nullable RelationSpec toast,
        IntFunction<TableActivity> activity,
        Map<String, RelationSpec> sides,
        Map<String, RelationSpec> systemTables,
        boolean isExpendable) {
    public RelationSpec(
            int oid,
            String name,
            int database,
            int node,
            TableAccessMethod method,
            List<StoredColumn> columns,
            Map<String, String> options,
            Distribution distribution,
            List<IndexSpec> indexes,
            @Nullable RelationSpec toast,
            IntFunction<TableActivity> activity) {
        this(
                oid,
                name,
                database,
                node,
                method,
                columns,
                options,
                distribution,
                indexes,
                toast,
                activity,
                Map.of(),
                Map.of(),
                false);
    }
}
