package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.Slot;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.vector.Batch;

/// READ COMMITTED's second look at a row that was updated while the statement ran.
///
/// The plan below the write or lock is run again, with each table reduced to the one version that the row came from or
/// that has replaced it. What comes out, if anything, takes the row's place.
final class Recheck {
    private final PlanNode input;
    private final Layout layout;
    private final PipelineBuilder builder;
    private final Map<TableReference, Slot> addresses = new HashMap<>();
    private final Batch result;
    private @Nullable Pipeline pipeline;

    Recheck(PlanNode input, Layout layout, PipelineBuilder builder) {
        this.input = input;
        this.layout = layout;
        this.builder = builder;
        this.result = layout.newBatch();
        for (Variable variable : layout.variables()) {
            if (variable instanceof Variable.Column(TableReference table, var _) && variable.equals(table.ctid())) {
                addresses.put(table, new Slot(variable.type()));
            }
        }
    }

    /// `needed`, and the address of the row of each ordinary table that the node scans.
    static Set<Variable> withAddresses(PlanNode node, Set<Variable> needed) {
        Set<Variable> all = new LinkedHashSet<>(needed);
        if (node.operation() instanceof Operation.Scan scan
                && scan.reference().table().isWritable()) {
            all.add(scan.reference().ctid());
        }
        if (node.operation() instanceof Operation.PartitionScan scan) {
            all.add(scan.reference().ctid());
            return all;
        }
        node.inputs().forEach(input -> all.addAll(withAddresses(input, Set.of())));
        return all;
    }

    /// Starts from the versions that a row was made of.
    void begin(Batch rows, int row) {
        addresses.forEach((table, slot) -> slot.bind(rows.column(layout.indexOf(table.ctid())), row));
    }

    void replace(TableReference table, long newest) {
        requireNonNull(addresses.get(table))
                .bind(Expression.Constant.of(Types.TID, newest).value(), 0);
    }

    /// The row as it now is, alone in a batch; or an empty batch if it no longer qualifies.
    Batch run() {
        if (pipeline == null) {
            pipeline = builder.pinning(addresses).pipeline(input, layout.variables());
        }
        result.clear();
        pipeline.drainInto(rows -> {
            if (result.size() == 0) {
                result.append(rows, 0);
            }
        });
        return result;
    }
}
