package rubus.catalog.schema;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// All that the catalog records about the structure of a table, TOAST table or view.
///
/// @param accessMethod its OID in `pg_am`; 0 for a view
/// @param fileNode the name of its files; 0 if it has none
/// @param columns dropped ones included
/// @param indexes in order of OID
public record TableDefinition(
        Relation relation,
        int accessMethod,
        int fileNode,
        Map<String, String> options,
        List<ColumnDescriptor> columns,
        List<IndexDescriptor> indexes,
        List<ConstraintDescriptor> constraints,
        DistributionPolicy distribution,
        @Nullable TableDefinition toast) {}
