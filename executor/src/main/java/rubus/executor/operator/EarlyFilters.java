package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Origins;
import rubus.executor.plan.PlanNode;

/// Takes [EarlyFilter]s from the operators that fill them to the scans that apply them, while pipelines are built.
final class EarlyFilters {
    record Posting(PlanNode scan, Variable.Column column, EarlyFilter filter) {}

    private final List<Posting> postings = new ArrayList<>();

    /// Builds the rows of a node, of which none is wanted that fails one of the filters.
    Assembly below(PlanNode node, List<? extends EarlyFilter> filters, Supplier<Assembly> rows) {
        int before = postings.size();
        filters.forEach(filter -> Origins.of(node, filter.subject(), filter.rejectsNull())
                .forEach(origin -> postings.add(new Posting(origin.scan(), origin.column(), filter))));
        Assembly assembly = rows.get();
        postings.subList(before, postings.size()).clear();
        return assembly;
    }

    List<Posting> of(PlanNode scan) {
        return postings.stream().filter(posting -> posting.scan == scan).toList();
    }
}
