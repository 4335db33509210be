package rubus.executor.command.common;

import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.executor.syntax.tree.DistributedBy;
import rubus.executor.syntax.tree.Identifier;
import rubus.storage.error.SqlException;
import rubus.storage.relation.IndexSpec;

/// Chooses how a table's rows are spread over the segments.
///
/// Each segment enforces a unique key by itself, so with several segments every such key must contain the distribution
/// key. With one segment nothing is restricted.
public record DistributionRules(int segments) {
    public DistributionPolicy forNewTable(TableDefinition table, @Nullable DistributedBy clause) {
        if (clause == null) {
            return byDefault(table);
        }
        DistributionPolicy policy = switch (clause) {
            case DistributedBy.Columns(List<Identifier> columns) -> DistributionPolicy.explicit(key(table, columns));
            case DistributedBy.Randomly _ -> DistributionPolicy.RANDOM;
            case DistributedBy.Replicated _ -> DistributionPolicy.REPLICATED;
        };
        table.indexes().forEach(index -> check(table, policy, index));
        return policy;
    }

    /// The policy for a table whose definition has just gained `index`. If the segments are several and it differs
    /// from the table's, the rows have to move.
    public DistributionPolicy withIndex(TableDefinition table, IndexDescriptor index) {
        DistributionPolicy current = table.distribution();
        if (!current.isDefault()) {
            check(table, current, index);
            return current;
        }
        boolean isFree = segments == 1 && index.primary();
        return isFree || !allows(current, index) ? byDefault(table) : current;
    }

    /// The policy for a table whose definition has just lost a column of its key. The rows stay where they are.
    public DistributionPolicy withoutKey(TableDefinition table) {
        if (!table.distribution().isDefault()) {
            return DistributionPolicy.RANDOM;
        }
        return segments == 1 ? byDefault(table) : DistributionPolicy.byDefault(List.of());
    }

    /// The primary key, else the first column; or, if a unique key forbids that, what all such keys have in common.
    private DistributionPolicy byDefault(TableDefinition table) {
        List<IndexDescriptor> keys =
                table.indexes().stream().filter(IndexDescriptor::unique).toList();
        DistributionPolicy usual = DistributionPolicy.byDefault(keys.stream()
                .filter(IndexDescriptor::primary)
                .map(IndexDescriptor::columns)
                .findFirst()
                .orElseGet(() -> table.columns().stream()
                        .filter(column ->
                                !column.dropped() && column.type().type().hasEquality())
                        .map(ColumnDescriptor::index)
                        .limit(1)
                        .toList()));
        if (keys.stream().allMatch(key -> allows(usual, key))) {
            return usual;
        }
        List<Integer> common = keys.getFirst().columns().stream()
                .filter(column -> column != IndexSpec.COMPUTED)
                .distinct()
                .filter(column -> keys.stream().allMatch(key -> key.columns().contains(column)))
                .toList();
        if (common.isEmpty()) {
            throw new SqlException(
                            INVALID_TABLE_DEFINITION,
                            "UNIQUE or PRIMARY KEY definitions are incompatible with each other")
                    .hint(
                            "With several segments, a table's unique keys must have a column in common, unless it is DISTRIBUTED REPLICATED.");
        }
        return DistributionPolicy.byDefault(common);
    }

    private boolean allows(DistributionPolicy policy, IndexDescriptor index) {
        return segments == 1 || !index.unique() || policy.keepsTogether(index.columns());
    }

    public void check(TableDefinition table, DistributionPolicy policy, IndexDescriptor index) {
        if (allows(policy, index)) {
            return;
        }
        String key = index.primary() ? "PRIMARY KEY" : "UNIQUE";
        for (int column : policy.rule().columns()) {
            if (!index.columns().contains(column)) {
                throw new SqlException(
                                INVALID_TABLE_DEFINITION,
                                key + " must contain all columns in the table's distribution key")
                        .detail("Distribution key column \""
                                + table.columns().get(column).name() + "\" is not included in the constraint.");
            }
        }
        throw new SqlException(INVALID_TABLE_DEFINITION, key + " and DISTRIBUTED RANDOMLY are incompatible");
    }

    private static List<Integer> key(TableDefinition table, List<Identifier> names) {
        List<Integer> key = new ArrayList<>();
        for (Identifier name : names) {
            ColumnDescriptor column = table.column(name.name());
            if (column == null) {
                throw new SqlException(
                                UNDEFINED_COLUMN,
                                "column \"" + name.name() + "\" named in DISTRIBUTED BY clause does not exist")
                        .at(name.position());
            }
            if (key.contains(column.index())) {
                throw new SqlException(DUPLICATE_COLUMN, "duplicate column in DISTRIBUTED BY clause")
                        .at(name.position());
            }
            if (!column.type().type().hasEquality()) {
                throw IndexDescriptor.noOperatorClass(column.type().type(), "hash")
                        .at(name.position());
            }
            key.add(column.index());
        }
        return List.copyOf(key);
    }
}
