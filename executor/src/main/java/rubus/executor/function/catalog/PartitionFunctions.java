package rubus.executor.function.catalog;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.function.Volatility;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.system.Dependencies;

/// The functions that walk a tree of partitions, or of their indexes.
public final class PartitionFunctions {
    record TreeRow(int relid, @Nullable Integer parentrelid, boolean isleaf, int level) {}

    private PartitionFunctions() {}

    /// A relation and those above it.
    @TableFunction(name = "pg_partition_ancestors", arguments = "regclass", columns = "relid regclass")
    static List<Integer> ancestors(FunctionContext context, int relation) {
        List<Integer> all = new ArrayList<>();
        if (isInTree(relation, context.catalog())) {
            for (int oid = relation; oid != 0; oid = parentOf(oid, context.catalog())) {
                all.add(oid);
            }
        }
        return all;
    }

    @ScalarFunction(
            name = "pg_partition_root",
            arguments = "regclass",
            returns = "regclass",
            volatility = Volatility.STABLE)
    static @Nullable Integer root(FunctionContext context, int relation) {
        List<Integer> ancestors = ancestors(context, relation);
        return ancestors.isEmpty() ? null : ancestors.getLast();
    }

    /// A relation and those below it, level by level.
    @TableFunction(
            name = "pg_partition_tree",
            arguments = "regclass",
            columns = {"relid regclass", "parentrelid regclass", "isleaf bool", "level int4"})
    static List<TreeRow> tree(FunctionContext context, int relation) {
        Catalog catalog = context.catalog();
        List<TreeRow> rows = new ArrayList<>();
        if (isInTree(relation, catalog)) {
            rows.add(row(relation, 0, catalog));
        }
        for (int i = 0; i < rows.size(); i++) {
            TreeRow parent = rows.get(i);
            new Dependencies(context)
                    .on(ObjectAddress.ofRelation(parent.relid)).stream()
                            .map(Dependency::dependent)
                            .filter(each -> each.kind() == ObjectAddress.Kind.RELATION
                                    && each.column() == 0
                                    && parentOf(each.oid(), catalog) == parent.relid)
                            .map(ObjectAddress::oid)
                            .sorted()
                            .forEach(child -> rows.add(row(child, parent.level + 1, catalog)));
        }
        return rows;
    }

    private static TreeRow row(int relation, int level, Catalog catalog) {
        int parent = parentOf(relation, catalog);
        return new TreeRow(relation, parent == 0 ? null : parent, !isPartitioned(relation, catalog), level);
    }

    private static boolean isInTree(int relation, Catalog catalog) {
        return isPartitioned(relation, catalog) || parentOf(relation, catalog) != 0;
    }

    private static boolean isPartitioned(int relation, Catalog catalog) {
        TableDefinition table = catalog.definitionOf(relation);
        return table != null && table.partitioning().key() != null;
    }

    private static int parentOf(int relation, Catalog catalog) {
        TableDefinition table = catalog.definitionOf(relation);
        if (table == null) {
            return 0;
        }
        return table.oid() == relation
                ? table.partitioning().parent()
                : table.partitioning().originOf(relation);
    }
}
