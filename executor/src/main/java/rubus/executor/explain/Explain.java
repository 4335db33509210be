package rubus.executor.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.operator.Execution;
import rubus.executor.operator.NodeProfile;
import rubus.executor.plan.Operation;
import rubus.executor.plan.Plan;
import rubus.executor.plan.PlanNode;
import rubus.executor.plan.Planner;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Vector;

/// Plans a statement, runs it if asked, and lists the nodes with their estimates and what they really did.
public final class Explain {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final String ARROW = "->  ";
    private static final int DETAIL_INDENT = 2;

    private final Plan plan;
    private final ExplainOptions options;
    private final @Nullable Execution execution;
    private final ExpressionText expressions;
    private final List<String> lines = new ArrayList<>();
    private int slices;

    private Explain(Plan plan, ExplainOptions options, @Nullable Execution execution, FunctionContext context) {
        this.plan = plan;
        this.options = options;
        this.execution = execution;
        this.expressions = ExpressionText.of(plan, options.verbose(), context);
    }

    public static List<String> run(
            AnalyzedStatement statement,
            ExplainOptions options,
            FunctionContext context,
            Snapshot snapshot,
            Vector[] parameters) {
        long started = System.nanoTime();
        Plan plan = Planner.plan(statement, parameters, context);
        long planned = System.nanoTime();
        Execution execution = options.analyze() ? runToEnd(plan, context, snapshot, parameters) : null;
        long executed = System.nanoTime();

        Explain explain = new Explain(plan, options, execution, context);
        explain.addNode(plan.root(), "");
        if (options.summary()) {
            explain.lines.add(
                    String.format(Locale.ROOT, "Planning Time: %.3f ms", (planned - started) / NANOS_PER_MILLI));
        }
        if (context.engine().segmentCount() > 1) {
            explain.lines.add("Optimizer: Rubus");
        }
        if (options.summary() && options.analyze()) {
            explain.lines.add(
                    String.format(Locale.ROOT, "Execution Time: %.3f ms", (executed - planned) / NANOS_PER_MILLI));
        }
        return explain.lines;
    }

    private static Execution runToEnd(Plan plan, FunctionContext context, Snapshot snapshot, Vector[] parameters) {
        try (Execution execution = Execution.profiled(plan, context)) {
            execution.start(snapshot, parameters);
            while (execution.next() != null) {}
            return execution;
        }
    }

    private void addNode(PlanNode node, String lead) {
        // As in PostgreSQL, computing columns is no step of its own, and a WITH query hangs from its statement's top
        // node.
        PlanNode shown = node;
        List<PlanNode> commonTables = new ArrayList<>();
        for (;
                shown.operation() instanceof Operation.Project || shown.operation() instanceof Operation.With;
                shown = shown.input()) {
            if (shown.operation() instanceof Operation.With) {
                commonTables.add(shown);
            }
        }
        NodeProfile profile = execution == null ? null : execution.profile(shown);
        NodeText text = new NodeText(shown, expressions, profile, () -> ++slices);
        lines.add(lead + text.title() + estimates(shown) + actuals(profile));
        String indent = " ".repeat(lead.length() + DETAIL_INDENT);
        text.details().forEach(detail -> lines.add(indent + detail));
        for (PlanNode with : commonTables) {
            lines.add(indent + new NodeText(with, expressions, null, () -> slices).title());
            addNode(with.inputs().getLast(), indent + " ".repeat(DETAIL_INDENT) + ARROW);
        }
        if (profile != null && options.verbose()) {
            profile.counters().forEach((name, count) -> lines.add(indent + name + ": " + count));
        }
        shown.inputs().forEach(input -> addNode(input, indent + ARROW));
        for (PlanNode step = node; ; step = step.input()) {
            Operation.expressions(step.operation()).forEach(expression -> addSubplans(expression, indent));
            if (step.equals(shown)) {
                return;
            }
        }
    }

    private void addSubplans(Expression expression, String indent) {
        if (expression instanceof Expression.Subquery subquery) {
            lines.add(indent + expressions.nameOf(subquery));
            addNode(plan.subplan(subquery), indent + " ".repeat(DETAIL_INDENT) + ARROW);
        }
        Expressions.children(expression).forEach(child -> addSubplans(child, indent));
    }

    private String estimates(PlanNode node) {
        return options.costs()
                ? String.format(
                        Locale.ROOT, "  (cost=%.2f..%.2f rows=%.0f)", node.startupCost(), node.cost(), node.rows())
                : "";
    }

    private String actuals(@Nullable NodeProfile profile) {
        if (profile == null) {
            return "";
        }
        double loops = (double) profile.loops();
        if (loops == 0) {
            return " (never executed)";
        }
        String time = String.format(
                Locale.ROOT,
                "time=%.3f..%.3f ",
                profile.nanosToFirstRow() / NANOS_PER_MILLI / loops,
                profile.nanos() / NANOS_PER_MILLI / loops);
        return String.format(
                Locale.ROOT,
                " (actual %srows=%.0f loops=%.0f)",
                options.timing() ? time : "",
                profile.rows() / loops,
                loops);
    }
}
