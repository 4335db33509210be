package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.PartitionKey;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.deparse.PartitionText;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Finds which of one table's own partitions takes a row.
final class PartitionFinder {
    private final TableDescriptor parent;
    private final PartitionKey key;
    private final FunctionContext context;
    private final List<Evaluator> parts = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();
    private final BitSet columns = new BitSet();
    private final Selection oneRow = new Selection();
    private final BytesBuilder encoded = new BytesBuilder();

    /// Rows will come in the column order of `source`, a table of the same tree.
    PartitionFinder(TableDescriptor parent, TableDescriptor source, FunctionContext context) {
        this.parent = parent;
        this.key = requireNonNull(parent.partitioning().key());
        this.context = context;
        TableReference reference = TableReference.of(source);
        ExpressionCompiler compiler =
                new ExpressionCompiler(reference.columns(), Scope.withoutSubqueries(context, List.of()));
        for (StoredExpression part : key.parts()) {
            StoredExpression moved = part.moved(PartitionTree.places(parent, source));
            Expression value = moved.column() >= 0
                    ? reference.column(moved.column())
                    : new TableExpressions(context).on(reference, moved);
            parts.add(compiler.compile(value));
            types.add(value.type().base().type());
            moved.columns().forEach(columns::set);
        }
    }

    /// The columns of the rows that it reads.
    BitSet columns() {
        return columns;
    }

    /// The partition's place in the table's [PartitionMap], or −1.
    int find(Batch rows, int row) {
        encoded.clear();
        for (int part = 0; part < parts.size(); part++) {
            Vector values = evaluate(part, rows, row);
            if (values.isNull(row)) {
                return parent.partitions().takingNull();
            }
            types.get(part).writeKey(values, row, encoded);
        }
        return parent.partitions().find(encoded.view());
    }

    SqlException noPartition(Batch rows, int row) {
        String values = IntStream.range(0, parts.size())
                .mapToObj(part -> new AnyValue(types.get(part), evaluate(part, rows, row), row))
                .map(value -> value.isNull() ? "null" : value.format(context))
                .collect(Collectors.joining(", "));
        SqlException error = parent.about(new SqlException(
                SqlState.CHECK_VIOLATION, "no partition of relation \"" + parent.name() + "\" found for row"));
        return !Access.of(context).mayShow(parent.relation(), key.columns())
                ? error
                : error.detail("Partition key of the failing row contains ("
                        + String.join(", ", new PartitionText(context).keyParts(parent.definition(), true)) + ") = ("
                        + values + ").");
    }

    private Vector evaluate(int part, Batch rows, int row) {
        oneRow.clear(1);
        oneRow.add(row);
        return parts.get(part).evaluate(rows, oneRow);
    }
}
