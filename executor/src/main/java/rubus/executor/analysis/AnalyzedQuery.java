package rubus.executor.analysis;

import java.util.List;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.logical.LogicalPlan;

/// A query's plan and results. A result of unknown type is not yet in the plan, as a set operation or an INSERT around
/// the query may still give it a type.
///
/// @param lockable the tables that a locking clause around the query would reach
record AnalyzedQuery(LogicalPlan plan, List<Output> outputs, List<RowLocks.Candidate> lockable) {
    /// The query where nothing around it suggests types.
    Relation resolved(Coercion coercion) {
        Projector projector = new Projector(plan);
        List<Column> columns = outputs.stream()
                .map(output -> new Column(
                        output.name(),
                        projector.variable(output.name(), coercion.resolved(output.operand())),
                        output.operand().fields()))
                .toList();
        return new Relation(projector.plan(), columns);
    }
}
