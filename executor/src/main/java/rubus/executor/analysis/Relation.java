package rubus.executor.analysis;

import java.util.List;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.LogicalPlan;

/// A plan and the columns that it offers.
record Relation(LogicalPlan plan, List<Column> columns) {

    List<Operand> operands(int position) {
        return columns.stream().<Operand>map(column -> column.at(position)).toList();
    }
}
