package rubus.executor.operator;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import rubus.catalog.type.DataType;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Representation;

/// The variable in each column of some batches.
record Layout(List<Variable> variables) {
    static final Layout EMPTY = new Layout(List.of());

    int width() {
        return variables.size();
    }

    /// The variables here that are among `needed`.
    Layout keeping(Set<Variable> needed) {
        return new Layout(variables.stream().filter(needed::contains).toList());
    }

    Layout plus(List<? extends Variable> more) {
        return new Layout(
                Stream.<Variable>concat(variables.stream(), more.stream()).toList());
    }

    int indexOf(Variable variable) {
        return variables.indexOf(variable);
    }

    /// Where each column of `part` is here.
    int[] indexesOf(Layout part) {
        return part.variables.stream().mapToInt(this::indexOf).toArray();
    }

    List<Representation> representations() {
        return variables.stream()
                .map(variable -> variable.type().type().representation())
                .toList();
    }

    Batch newBatch() {
        return Batch.of(representations());
    }

    ExpressionCompiler compiler(Scope scope) {
        return new ExpressionCompiler(variables, scope);
    }

    static List<DataType> typesOf(List<? extends Expression> expressions) {
        return expressions.stream().map(expression -> expression.type().type()).toList();
    }
}
