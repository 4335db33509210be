package rubus.executor.analysis;

import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.Identifier;
import rubus.storage.error.SqlException;

/// A named column of a table, subquery, function or join.
///
/// @param fields those of its values, if they are records whose fields are known
record Column(String name, Variable variable, List<Operand.Field> fields) {
    Column(String name, Variable variable) {
        this(name, variable, List.of());
    }

    Operand.Value at(int position) {
        return new Operand.Value(variable, position, fields);
    }

    static List<Variable> variables(List<Column> columns) {
        return columns.stream().map(Column::variable).toList();
    }

    Column heldBy(Variable other) {
        return new Column(name, other, fields);
    }

    /// The same columns in new variables.
    static List<Column> copies(List<Column> columns) {
        return columns.stream()
                .map(column -> column.heldBy(new Variable.Computed(column.name, column.variable.type())))
                .toList();
    }

    Operand.Field asField() {
        return new Operand.Field(name, variable.type(), fields);
    }

    /// The columns with the first few renamed.
    ///
    /// @param owner what has the columns, for the error if there are too many names: `table "t"`
    static List<Column> renamed(List<Column> columns, List<Identifier> names, String owner, int position) {
        if (names.size() > columns.size()) {
            throw new SqlException(
                            INVALID_COLUMN_REFERENCE,
                            "%s has %d columns available but %d columns specified"
                                    .formatted(owner, columns.size(), names.size()))
                    .at(position);
        }
        List<Column> renamed = new ArrayList<>(columns);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, new Column(names.get(i).name(), columns.get(i).variable, columns.get(i).fields));
        }
        return List.copyOf(renamed);
    }
}
