package rubus.executor.explain;

import static rubus.executor.explain.ExplainedNode.NANOS_PER_MILLI;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.operator.NodeProfile;
import rubus.executor.plan.Operation;

/// A plan as nested properties, under the names that tools for PostgreSQL's plans look for.
final class NodeProperties {
    private final SequencedMap<String, Object> properties = new LinkedHashMap<>();

    private NodeProperties() {}

    /// The `relationship` is what the node is to its parent, and empty for the root.
    static Map<String, Object> of(ExplainedNode node, String relationship, ExplainOptions options) {
        NodeProperties all = new NodeProperties();
        all.put("Node Type", node.title());
        all.describeKind(node.node().operation());
        if (!relationship.isEmpty()) {
            all.put("Parent Relationship", relationship);
        }
        if (node.subplan() != null) {
            all.put("Subplan Name", node.subplan());
        }
        all.put("Parallel Aware", false);
        all.put("Async Capable", false);
        all.describeObject(node.node().operation());
        all.addFigures(node, options);
        all.properties.putAll(node.details());
        List<Map<String, Object>> children = new ArrayList<>();
        for (ExplainedNode child : node.children()) {
            children.add(of(child, relationship(child, node), options));
        }
        if (!children.isEmpty()) {
            all.put("Plans", children);
        }
        return all.properties;
    }

    private static String relationship(ExplainedNode child, ExplainedNode parent) {
        if (child.subplan() != null) {
            return child.subplan().startsWith("SubPlan") ? "SubPlan" : "InitPlan";
        }
        if (parent.node().operation() instanceof Operation.Append
                || parent.node().operation() instanceof Operation.PartitionScan) {
            return "Member";
        }
        return parent.children().stream()
                        .filter(input -> input.subplan() == null)
                        .findFirst()
                        .orElseThrow()
                        .equals(child)
                ? "Outer"
                : "Inner";
    }

    /// For the other operations, the title is the type.
    private void describeKind(Operation operation) {
        switch (operation) {
            case Operation.SequentialScan _ -> type("Seq Scan");
            case Operation.IndexScan scan -> type(scan.indexOnly() ? "Index Only Scan" : "Index Scan");
            case Operation.IndexUnion _ -> type("Index Union");
            case Operation.OptionalSearch _ -> type("Optional Index Scan");
            case Operation.TidScan _ -> type("Tid Scan");
            case Operation.FunctionScan _ -> type("Function Scan");
            case Operation.Values values when values.values().rowCount() > 1 -> type("Values Scan");
            case Operation.CommonScan scan -> type(scan.scan().working() ? "WorkTable Scan" : "CTE Scan");
            case Operation.Gather _ -> type("Gather Motion");
            case Operation.HashJoin join -> type(join.keys().isEmpty() ? "Nested Loop" : "Hash Join");
            case Operation.NestedLoop _ -> type("Nested Loop");
            case Operation.SetOperation _ -> type("SetOp");
            case Operation.Aggregate aggregate -> {
                type("Aggregate");
                put("Strategy", aggregate.keys().isEmpty() ? "Plain" : "Hashed");
            }
            case Operation.Modify modify -> write(NodeText.word(modify.verb()));
            case Operation.Merge _ -> write("Merge");
            case Operation.Upsert _ -> write("Insert");
            default -> {}
        }
    }

    private void describeObject(Operation operation) {
        if (operation instanceof Operation.IndexScan scan) {
            put("Scan Direction", scan.backward() ? "Backward" : "Forward");
            put("Index Name", scan.index().name());
        }
        switch (operation) {
            case Operation.Scan scan ->
                named(
                        "Relation Name",
                        scan.reference().table().name(),
                        scan.reference().alias());
            case Operation.Modify modify ->
                named(
                        "Relation Name",
                        modify.target().table().name(),
                        modify.target().alias());
            case Operation.FunctionScan(LogicalPlan.FunctionScan scan) ->
                named("Function Name", scan.calls().getFirst().function().name(), scan.alias());
            case Operation.CommonScan(LogicalPlan.CommonScan scan) ->
                named("CTE Name", scan.table().name(), scan.alias());
            case Operation.HashJoin join -> put("Join Type", NodeText.word(join.type()));
            case Operation.NestedLoop loop -> put("Join Type", NodeText.word(loop.type()));
            case Operation.SetOperation set -> put("Command", NodeText.word(set.kind()) + (set.all() ? " All" : ""));
            default -> {}
        }
    }

    private void addFigures(ExplainedNode node, ExplainOptions options) {
        if (options.costs()) {
            put("Startup Cost", ExplainedNode.rounded(node.node().startupCost(), 2));
            put("Total Cost", ExplainedNode.rounded(node.node().cost(), 2));
            put("Plan Rows", ExplainedNode.rounded(node.node().rows(), 0));
        }
        NodeProfile profile = node.profile();
        if (profile != null && options.timing()) {
            put("Actual Startup Time", node.perLoop(profile.nanosToFirstRow() / NANOS_PER_MILLI, 3));
            put("Actual Total Time", node.perLoop(profile.nanos() / NANOS_PER_MILLI, 3));
        }
        if (profile != null) {
            put("Actual Rows", node.perLoop((double) profile.rows(), 0));
            put("Actual Loops", profile.loops());
        }
    }

    private void write(String verb) {
        type("ModifyTable");
        put("Operation", verb);
    }

    private void type(String name) {
        put("Node Type", name);
    }

    private void named(String label, String name, String alias) {
        put(label, name);
        put("Alias", alias);
    }

    private void put(String label, Object value) {
        properties.put(label, value);
    }
}
