package rubus.executor.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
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

    private final Plan plan;
    private final ExplainOptions options;
    private final @Nullable Execution execution;
    private final ExpressionText expressions;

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
        statement.checkPrivileges(context);
        long started = System.nanoTime();
        Plan plan = Planner.plan(statement, parameters, context);
        long planned = System.nanoTime();
        Execution execution = options.analyze() ? runToEnd(plan, context, snapshot, parameters) : null;
        long executed = System.nanoTime();

        ExplainedNode root = new Explain(plan, options, execution, context).explain(plan.root(), null);
        SequencedMap<String, Object> summary = new LinkedHashMap<>();
        if (options.settings()) {
            summary.put("Settings", changedSettings(context.settings()));
        }
        if (options.summary()) {
            summary.put("Planning Time", ExplainedNode.rounded((planned - started) / ExplainedNode.NANOS_PER_MILLI, 3));
        }
        if (context.engine().segmentCount() > 1) {
            summary.put("Optimizer", "Rubus");
        }
        if (options.summary() && options.analyze()) {
            summary.put(
                    "Execution Time", ExplainedNode.rounded((executed - planned) / ExplainedNode.NANOS_PER_MILLI, 3));
        }
        if (options.format() == ExplainOptions.Format.TEXT) {
            return TextFormat.lines(root, summary, options);
        }
        summary.putFirst("Plan", NodeProperties.of(root, "", options));
        return List.of(
                switch (options.format()) {
                    case XML -> Documents.xml(summary);
                    case YAML -> Documents.yaml(summary);
                    default -> Documents.json(summary);
                });
    }

    private static Map<String, String> changedSettings(Settings settings) {
        Map<String, String> changed = new TreeMap<>();
        for (Setting<?> setting : settings.having(Setting.Trait.SHAPES_PLANS)) {
            // What the client is told anyway, such as the time zone, gives literals their meaning and steers no choice.
            if (!settings.get(setting).equals(setting.defaultValue())
                    && !settings.having(Setting.Trait.REPORTED).contains(setting)) {
                changed.put(setting.name(), settings.show(setting));
            }
        }
        return changed;
    }

    private static Execution runToEnd(Plan plan, FunctionContext context, Snapshot snapshot, Vector[] parameters) {
        try (Execution execution = Execution.profiled(plan, context)) {
            execution.start(snapshot, parameters);
            while (execution.next() != null) {}
            return execution;
        }
    }

    /// As in PostgreSQL, computing columns is no step of its own, and a WITH query hangs from its statement's top node.
    private ExplainedNode explain(PlanNode node, @Nullable String subplan) {
        List<PlanNode> steps = new ArrayList<>(List.of(node));
        while (steps.getLast().operation() instanceof Operation.Project
                || steps.getLast().operation() instanceof Operation.With
                || (steps.getLast().operation() instanceof Operation.PartitionScan scan
                        && scan.leaves().size() == 1
                        && scan.filter().isEmpty())) {
            steps.add(steps.getLast().input());
        }
        PlanNode shown = steps.getLast();
        NodeProfile profile = execution == null ? null : execution.profile(shown);
        NodeText text = new NodeText(shown, expressions, profile, () -> ++slices);
        ExplainedNode explained =
                new ExplainedNode(shown, profile, subplan, text.title(), text.details(), new ArrayList<>());
        if (profile != null && options.verbose()) {
            explained.details().putAll(profile.counters());
        }
        for (PlanNode step : steps) {
            if (step.operation() instanceof Operation.With) {
                explained
                        .children()
                        .add(explain(
                                step.inputs().getLast(), new NodeText(step, expressions, null, () -> slices).title()));
            }
        }
        shown.inputs().forEach(input -> explained.children().add(explain(input, null)));
        steps.forEach(step -> Operation.expressions(step.operation())
                .forEach(expression -> addSubplans(expression, explained.children())));
        return explained;
    }

    private void addSubplans(Expression expression, List<ExplainedNode> children) {
        if (expression instanceof Expression.Subquery subquery) {
            children.add(explain(plan.subplan(subquery), expressions.nameOf(subquery)));
        }
        Expressions.children(expression).forEach(child -> addSubplans(child, children));
    }
}
