package rubus.executor.syntax.query;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;

/// Groups a flat run of set operations: INTERSECT first, then the rest from the left.
final class SetOperations {
    /// An operator and its right operand.
    record Step(QueryBody.SetOperator operator, boolean all, Query operand) {}

    private SetOperations() {}

    static Query group(Query first, List<Step> steps) {
        int end = endOfIntersections(steps, 0);
        Query left = fold(first, steps.subList(0, end));
        List<Step> loose = new ArrayList<>();
        while (end < steps.size()) {
            Step step = steps.get(end);
            int start = end + 1;
            end = endOfIntersections(steps, start);
            loose.add(new Step(step.operator(), step.all(), fold(step.operand(), steps.subList(start, end))));
        }
        return fold(left, loose);
    }

    private static int endOfIntersections(List<Step> steps, int start) {
        int end = start;
        while (end < steps.size() && steps.get(end).operator() == QueryBody.SetOperator.INTERSECT) {
            end++;
        }
        return end;
    }

    /// Consecutive steps of one kind share a node, so that a long UNION ALL stays flat.
    private static Query fold(Query first, List<Step> steps) {
        Query result = first;
        int next = 0;
        while (next < steps.size()) {
            Step kind = steps.get(next);
            List<Query> operands = new ArrayList<>(List.of(result));
            while (next < steps.size()
                    && steps.get(next).operator() == kind.operator()
                    && steps.get(next).all() == kind.all()) {
                operands.add(steps.get(next++).operand());
            }
            result = Query.of(new QueryBody.SetOperation(kind.operator(), kind.all(), List.copyOf(operands)));
        }
        return result;
    }
}
