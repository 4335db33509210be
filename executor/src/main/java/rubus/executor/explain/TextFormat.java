package rubus.executor.explain;

import static java.util.stream.Collectors.joining;
import static rubus.executor.explain.ExplainedNode.NANOS_PER_MILLI;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import rubus.executor.operator.NodeProfile;
import rubus.executor.plan.PlanNode;

/// A plan as an indented outline.
final class TextFormat {
    private static final String ARROW = "->  ";
    private static final String INDENT = "  ";

    private final ExplainOptions options;
    private final List<String> lines = new ArrayList<>();

    private TextFormat(ExplainOptions options) {
        this.options = options;
    }

    static List<String> lines(ExplainedNode root, SequencedMap<String, Object> summary, ExplainOptions options) {
        TextFormat format = new TextFormat(options);
        format.add(root, "");
        summary.forEach((label, value) -> {
            if (!(value instanceof Map<?, ?> map && map.isEmpty())) {
                format.lines.add(label + ": " + text(value) + (value instanceof Number ? " ms" : ""));
            }
        });
        return format.lines;
    }

    private void add(ExplainedNode node, String lead) {
        lines.add(lead + node.title() + (options.costs() ? estimates(node.node()) : "") + actuals(node));
        String indent = " ".repeat(lead.length()) + INDENT;
        node.details().forEach((label, value) -> lines.add(indent + label + ": " + text(value)));
        for (ExplainedNode child : node.children()) {
            if (child.subplan() != null) {
                lines.add(indent + child.subplan());
            }
            add(child, indent + (child.subplan() != null ? INDENT : "") + ARROW);
        }
    }

    private static String text(Object value) {
        return switch (value) {
            case List<?> items -> items.stream().map(String::valueOf).collect(joining(", "));
            case Map<?, ?> settings ->
                settings.entrySet().stream()
                        .map(each -> each.getKey() + " = '" + each.getValue() + "'")
                        .collect(joining(", "));
            default -> value.toString();
        };
    }

    private static String estimates(PlanNode node) {
        return String.format(
                Locale.ROOT, "  (cost=%.2f..%.2f rows=%.0f)", node.startupCost(), node.cost(), node.rows());
    }

    private String actuals(ExplainedNode node) {
        NodeProfile profile = node.profile();
        if (profile == null || profile.loops() == 0) {
            return profile == null ? "" : " (never executed)";
        }
        String time = "time=%s..%s "
                .formatted(
                        node.perLoop(profile.nanosToFirstRow() / NANOS_PER_MILLI, 3),
                        node.perLoop(profile.nanos() / NANOS_PER_MILLI, 3));
        return " (actual %srows=%s loops=%s)"
                .formatted(options.timing() ? time : "", node.perLoop((double) profile.rows(), 0), profile.loops());
    }
}
