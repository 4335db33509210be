package rubus.executor.plan;

import java.util.List;

/// An operation, its inputs and its estimates. Nodes are compared by identity.
public final class PlanNode {
    private final Operation operation;
    private final List<PlanNode> inputs;
    private final double rows;
    private final double startupCost;
    private final double cost;
    private final double floorCost;

    PlanNode(Operation operation, List<PlanNode> inputs, double rows, double startupCost, double cost) {
        this(operation, inputs, rows, startupCost, cost, cost);
    }

    PlanNode(
            Operation operation,
            List<PlanNode> inputs,
            double rows,
            double startupCost,
            double cost,
            double floorCost) {
        this.floorCost = floorCost;
        this.operation = operation;
        this.inputs = inputs;
        this.rows = Math.max(1, rows);
        this.startupCost = Math.min(startupCost, cost);
        this.cost = cost;
    }

    static PlanNode leaf(Operation operation, double rows, double cost) {
        return new PlanNode(operation, List.of(), rows, 0, cost);
    }

    /// A node above this one that passes rows on as they come.
    PlanNode streamingInto(Operation next, double nextRows, double costPerInputRow) {
        return new PlanNode(next, List.of(this), nextRows, startupCost, cost + rows * costPerInputRow, floorCost);
    }

    /// A node above this one that takes in every row before it gives out the first.
    PlanNode drainingInto(Operation next, double nextRows, double costPerInputRow) {
        double total = cost + rows * costPerInputRow;
        return new PlanNode(next, List.of(this), nextRows, total, total, floorCost);
    }

    public Operation operation() {
        return operation;
    }

    public List<PlanNode> inputs() {
        return inputs;
    }

    /// The first input: the one whose rows flow through this node.
    public PlanNode input() {
        return inputs.getFirst();
    }

    public double rows() {
        return rows;
    }

    /// The cost before the first row comes out.
    public double startupCost() {
        return startupCost;
    }

    public double cost() {
        return cost;
    }

    /// The part of the cost that remains however many of the rows a join's filter removes at their scan.
    double floorCost() {
        return floorCost;
    }

    /// The cost of the first `wanted` rows.
    double costOf(double wanted) {
        return startupCost + (cost - startupCost) * Math.min(1, wanted / rows);
    }
}
