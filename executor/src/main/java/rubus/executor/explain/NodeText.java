package rubus.executor.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Keywords;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.TableReference;
import rubus.executor.operator.NodeProfile;
import rubus.executor.plan.Operation;
import rubus.executor.plan.Operation.JoinKey;
import rubus.executor.plan.Operation.JoinType;
import rubus.executor.plan.PlanNode;

/// The words for one node: its title, and the lines under it.
///
/// @param nextSlice numbers the places where segments' rows meet
record NodeText(
        PlanNode node, ExpressionText expressions, @Nullable NodeProfile profile, IntSupplier nextSlice) {
    private static final int KILOBYTE = 1024;

    String title() {
        return switch (node.operation()) {
            case Operation.SequentialScan scan -> "Seq Scan on " + table(scan.reference());
            case Operation.IndexScan scan ->
                (scan.indexOnly() ? "Index Only Scan" : "Index Scan") + (scan.backward() ? " Backward" : "") + " using "
                        + Keywords.quoteIdentifier(scan.index().name()) + " on " + table(scan.reference());
            case Operation.IndexUnion union ->
                "Index Union using " + indexes(union.arms().stream()) + " on " + table(union.reference());
            case Operation.OptionalSearch scan ->
                "Optional Index Scan using " + indexes(scan.options().stream().map(option -> option.search())) + " on "
                        + table(scan.reference());
            case Operation.TidScan scan -> "Tid Scan on " + table(scan.reference());
            case Operation.Gather(int segments) ->
                "Gather Motion " + segments + ":1  (slice" + nextSlice.getAsInt() + "; segments: " + segments + ")";
            case Operation.Values(LogicalPlan.Values values) ->
                values.rowCount() == 1 ? "Result" : "Values Scan on \"*VALUES*\"";
            case Operation.FunctionScan(LogicalPlan.FunctionScan scan) ->
                "Function Scan on " + aliased(scan.calls().getFirst().function().name(), scan.alias());
            case Operation.Filter _, Operation.Project _ -> "Result";
            case Operation.HashJoin join ->
                join.keys().isEmpty() ? nestedLoop(join.type()) : "Hash" + qualifier(join.type()) + " Join";
            case Operation.NestedLoop loop -> nestedLoop(loop.type());
            case Operation.Aggregate aggregate -> aggregate.keys().isEmpty() ? "Aggregate" : "HashAggregate";
            case Operation.Append _ -> "Append";
            case Operation.PartitionScan scan -> scan.leaves().isEmpty() ? "Result" : "Append";
            case Operation.SetOperation set -> "SetOp " + word(set.kind()) + (set.all() ? " All" : "");
            case Operation.Sort _ -> "Sort";
            case Operation.With with -> "CTE " + with.table().name();
            case Operation.CommonScan(LogicalPlan.CommonScan scan) ->
                (scan.working() ? "WorkTable" : "CTE") + " Scan on "
                        + aliased(scan.table().name(), scan.alias());
            case Operation.Window _ -> "WindowAgg";
            case Operation.Feed _ -> "Result";
            case Operation.Merge merge -> "Merge on " + table(merge.merge().target());
            case Operation.Upsert upsert -> "Insert on " + table(upsert.insert().target());
            case Operation.PartitionTotals _ -> "HashWindowAgg";
            case Operation.PartitionLimit _ -> "Partition Limit";
            case Operation.Recursion _ -> "Recursive Union";
            case Operation.Unique _ -> "Unique";
            case Operation.Limit _ -> "Limit";
            case Operation.Materialize _ -> "Materialize";
            case Operation.LockRows _ -> "LockRows";
            case Operation.Modify modify -> word(modify.verb()) + " on " + table(modify.target());
        };
    }

    SequencedMap<String, Object> details() {
        SequencedMap<String, Object> lines = new LinkedHashMap<>();
        switch (node.operation()) {
            case Operation.Scan scan -> {
                ExpressionText local = expressions.within(scan.reference());
                String access = scan instanceof Operation.TidScan ? "TID Cond" : "Index Cond";
                addCondition(lines, access, scan.accessConditions(), local);
                List<Expression> filter = new ArrayList<>(scan.filter());
                filter.removeAll(scan.accessConditions());
                addCondition(lines, "Filter", filter, local);
                if (profile != null && profile.rowsRemoved() > 0) {
                    lines.put("Rows Removed by Filter", profile.rowsRemoved() / profile.loops());
                }
                if (profile != null && scan instanceof Operation.IndexScan index && index.indexOnly()) {
                    lines.put("Heap Fetches", profile.tableFetches());
                }
            }
            case Operation.Upsert(LogicalPlan.Upsert upsert, Operation.Modify insert) -> {
                lines.put("Conflict Resolution", upsert.update() == null ? "NOTHING" : "UPDATE");
                if (!upsert.arbiters().isEmpty()) {
                    lines.put(
                            "Conflict Arbiter Indexes",
                            upsert.arbiters().stream()
                                    .map(oid -> insert.target()
                                            .table()
                                            .storage()
                                            .index(oid)
                                            .name())
                                    .toList());
                }
                addCondition(lines, "Conflict Filter", Expressions.conjuncts(upsert.condition()), expressions);
            }
            case Operation.PartitionScan scan when scan.leaves().isEmpty() -> lines.put("One-Time Filter", "false");
            case Operation.PartitionScan scan -> addCondition(lines, "Filter", scan.filter(), expressions);
            case Operation.Filter filter -> addCondition(lines, "Filter", List.of(filter.condition()), expressions);
            case Operation.HashJoin join -> {
                addCondition(
                        lines,
                        "Hash Cond",
                        join.keys().stream().map(JoinKey::condition).toList(),
                        expressions);
                addCondition(lines, "Join Filter", join.filter(), expressions);
            }
            case Operation.Aggregate(List<Assignment> keys, var _)
            when !keys.isEmpty() ->
                lines.put(
                        "Group Key",
                        keys.stream().map(key -> expressions.of(key.value())).toList());
            case Operation.Sort sort -> {
                lines.put("Sort Key", sort.keys().stream().map(this::sortKey).toList());
                if (profile != null && profile.loops() > 0) {
                    lines.put(
                            "Sort Method",
                            profile.diskBytes() > 0
                                    ? "external merge  Disk: " + kilobytes(profile.diskBytes())
                                    : "in memory  Memory: " + kilobytes(profile.memoryBytes()));
                }
            }
            default -> {}
        }
        return lines;
    }

    private static void addCondition(
            Map<String, Object> lines, String label, List<Expression> conjuncts, ExpressionText text) {
        if (!conjuncts.isEmpty()) {
            lines.put(label, text.of(Expressions.conjunction(conjuncts)));
        }
    }

    private String sortKey(SortKey key) {
        String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return expressions.of(key.value())
                + (key.descending() ? " DESC" : "")
                + (key.nullsFirst() == key.descending() ? "" : nulls);
    }

    private static String nestedLoop(JoinType type) {
        return type == JoinType.INNER ? "Nested Loop" : "Nested Loop" + qualifier(type) + " Join";
    }

    private static String qualifier(JoinType type) {
        return switch (type) {
            case INNER -> "";
            case RIGHT_SEMI -> " Right Semi";
            case RIGHT_ANTI -> " Right Anti";
            case LEFT, RIGHT, FULL, SEMI, ANTI -> " " + word(type);
        };
    }

    static String word(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static String table(TableReference reference) {
        return aliased(reference.table().name(), reference.alias());
    }

    private static String aliased(String name, String alias) {
        return Keywords.quoteIdentifier(name)
                + (alias.equals(name) || alias.isEmpty() ? "" : " " + Keywords.quoteIdentifier(alias));
    }

    private static String kilobytes(long bytes) {
        return Math.ceilDiv(bytes, KILOBYTE) + "kB";
    }

    private static String indexes(Stream<Operation.IndexScan> searches) {
        return searches.map(search -> Keywords.quoteIdentifier(search.index().name()))
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
