package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.storage.error.SqlException;

/// The set-returning functions in a select list. Those nested equally deep run side by side, in one lateral join.
final class SetReturningCalls {
    private record Entry(LogicalPlan.TableCall call, int depth) {}

    private final List<Entry> pending = new ArrayList<>();
    private final List<Integer> positions = new ArrayList<>();

    /// Adds a call, or returns the one that is written alike.
    LogicalPlan.TableCall add(LogicalPlan.TableCall call, int position) {
        positions.add(position);
        int depth = 0;
        for (Entry entry : pending) {
            if (entry.call.function() == call.function()
                    && entry.call.arguments().equals(call.arguments())) {
                return entry.call;
            }
            if (feeds(entry.call, call.arguments())) {
                depth = Math.max(depth, entry.depth + 1);
            }
        }
        pending.add(new Entry(call, depth));
        return call;
    }

    boolean isEmpty() {
        return positions.isEmpty();
    }

    /// For [#forbidSince].
    int mark() {
        return positions.size();
    }

    /// Fails if there has been a call since the mark, which would be expanded whatever stands around it.
    void forbidSince(int mark, String message) {
        if (positions.size() > mark) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, message)
                    .hint("You might be able to move the set-returning function into a LATERAL FROM item.")
                    .at(positions.getLast());
        }
    }

    /// Joins the calls that the expressions need, and leaves the others for later.
    LogicalPlan joinFor(LogicalPlan input, List<Expression> expressions) {
        List<Expression> needs = new ArrayList<>(expressions);
        List<Entry> needed = new ArrayList<>();
        for (Entry entry : pending.reversed()) {
            if (feeds(entry.call, needs)) {
                needs.addAll(entry.call.arguments());
                needed.addFirst(entry);
            }
        }
        return join(input, needed);
    }

    /// Applies `change` to the arguments of the calls that are left.
    void rewrite(UnaryOperator<Expression> change) {
        pending.replaceAll(entry -> new Entry(
                new LogicalPlan.TableCall(
                        entry.call.function(),
                        entry.call.arguments().stream().map(change).toList(),
                        entry.call.outputs()),
                entry.depth));
    }

    LogicalPlan joinRest(LogicalPlan input) {
        return join(input, List.copyOf(pending));
    }

    private LogicalPlan join(LogicalPlan input, List<Entry> entries) {
        pending.removeAll(entries);
        LogicalPlan plan = input;
        for (int depth : entries.stream().map(Entry::depth).distinct().sorted().toList()) {
            List<LogicalPlan.TableCall> calls = entries.stream()
                    .filter(entry -> entry.depth == depth)
                    .map(Entry::call)
                    .toList();
            plan = Nodes.crossJoin(
                    plan,
                    new LogicalPlan.FunctionScan(
                            calls, null, calls.getFirst().function().name()));
        }
        return plan;
    }

    private static boolean feeds(LogicalPlan.TableCall call, List<Expression> expressions) {
        return expressions.stream().anyMatch(expression -> Expressions.contains(expression, call.outputs()::contains));
    }
}
