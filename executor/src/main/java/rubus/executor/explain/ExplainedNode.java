package rubus.executor.explain;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import rubus.executor.operator.NodeProfile;
import rubus.executor.plan.PlanNode;

/// A node as EXPLAIN shows it, in any format.
///
/// @param subplan the name of the subquery or WITH query that this is the top of
/// @param details each a number, a text or a list of texts
record ExplainedNode(
        PlanNode node,
        @Nullable NodeProfile profile,
        @Nullable String subplan,
        String title,
        SequencedMap<String, Object> details,
        List<ExplainedNode> children) {
    static final double NANOS_PER_MILLI = 1e6;

    /// A total of the profile as an average for each loop.
    BigDecimal perLoop(double total, int digits) {
        return rounded(total / (double) Math.max(1, requireNonNull(profile).loops()), digits);
    }

    static BigDecimal rounded(double figure, int digits) {
        return BigDecimal.valueOf(Math.min(figure, Double.MAX_VALUE)).setScale(digits, RoundingMode.HALF_UP);
    }
}
