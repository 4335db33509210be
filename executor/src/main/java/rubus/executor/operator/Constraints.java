package rubus.executor.operator;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static rubus.storage.error.SqlState.CHECK_VIOLATION;
import static rubus.storage.error.SqlState.NOT_NULL_VIOLATION;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.type.Utf8;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.expression.Evaluator;
import rubus.executor.logical.Expression;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.RelationWriter;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;
/// Completes and checks the rows that are about to be written to a table: generated columns, NOT NULL and CHECK. It
/// also words the errors for unique keys. Batches are in the table's column order.

final class Constraints {
    private static final int LONGEST_SHOWN_VALUE = 64;

    private record Generation(int column, Evaluator value) {}

    private record Check(String name, Evaluator condition) {}

    /// A row that breaks a constraint.
    ///
    /// @param check null if it has a NULL where it must not
    record Violation(int row, @Nullable String check) {}

    private final TableDescriptor table;
    private final FunctionContext context;
    private final int[] required;
    private final List<Generation> generations = new ArrayList<>();
    private final List<Check> checks = new ArrayList<>();
    private final BitSet inputs = new BitSet();
    private final Selection selection = new Selection();

    /// @param written the columns that get new values, generated ones included
    Constraints(TableDescriptor table, BitSet written, FunctionContext context) {
        this.table = table;
        this.context = context;
        this.required = table.liveColumns().stream()
                .filter(column -> column.notNull() && written.get(column.index()))
                .mapToInt(ColumnDescriptor::index)
                .toArray();
        List<ColumnDescriptor> generated = table.liveColumns().stream()
                .filter(ColumnDescriptor::isGenerated)
                .toList();
        List<ConstraintDescriptor.Check> declared = table.definition().constraints(ConstraintDescriptor.Check.class);
        if (generated.isEmpty() && declared.isEmpty()) {
            return;
        }
        RowFormulas formulas = new RowFormulas(table, context);
        for (ColumnDescriptor column : generated) {
            generations.add(new Generation(column.index(), formulas.compileGeneration(column)));
            requireNonNull(column.defaultValue()).expression().columns().forEach(inputs::set);
        }
        for (ConstraintDescriptor.Check check : declared) {
            checks.add(new Check(check.name(), formulas.compile(check.condition())));
            check.condition().columns().forEach(inputs::set);
        }
        checks.sort(Comparator.comparing(Check::name));
    }

    static RelationWriter newWriter(TableDescriptor table, FunctionContext context) {
        return new RelationWriter(
                table.storage(),
                context.segment(),
                (index, keys, row) -> uniqueViolation(table, index, keys, row, context));
    }

    /// Whether there is more to do than to look for NULLs.
    boolean hasExpressions() {
        return !generations.isEmpty() || !checks.isEmpty();
    }

    /// The columns that the expressions read.
    BitSet inputs() {
        return inputs;
    }

    /// Shows the values of the generated columns in a batch that borrows its vectors.
    void generate(Batch rows) {
        for (int i = 0; i < generations.size() && rows.size() > 0; i++) {
            selection.selectFirst(rows.size());
            rows.setColumn(generations.get(i).column, generations.get(i).value.evaluate(rows, selection));
        }
    }

    /// Shows NULLs in the generated columns, which is what a BEFORE trigger sees of them.
    void clearGenerated(Batch rows) {
        for (Generation generation : generations) {
            rows.setColumn(
                    generation.column,
                    Expression.Constant.nullOf(
                                    table.columns().get(generation.column).type())
                            .value());
        }
    }

    /// The first row of a batch that cannot be stored, or null.
    @Nullable
    Violation firstViolation(Batch rows) {
        int end = rows.size();
        for (int column : required) {
            Vector values = rows.column(column);
            for (int row = 0; values.mayHaveNulls() && row < end; row++) {
                end = values.isNull(row) ? row : end;
            }
        }
        String broken = null;
        for (int i = 0; i < checks.size() && end > 0; i++) {
            selection.selectFirst(end);
            LongVector truth = (LongVector) checks.get(i).condition.evaluate(rows, selection);
            for (int row = 0; row < end; row++) {
                if (!truth.isNull(row) && !truth.getBoolean(row)) {
                    end = row;
                    broken = checks.get(i).name;
                }
            }
        }
        return end < rows.size() ? new Violation(end, broken) : null;
    }

    boolean hasForbiddenNull(Batch rows, int row) {
        for (int column : required) {
            if (rows.column(column).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /// @param rows with every column
    SqlException error(Violation violation, Batch rows) {
        int row = violation.row;
        SqlException error;
        if (violation.check != null) {
            error = new SqlException(
                            CHECK_VIOLATION,
                            "new row for relation \"" + table.name() + "\" violates check constraint \""
                                    + violation.check + '"')
                    .with(ErrorField.CONSTRAINT, violation.check);
        } else {
            String column = table.liveColumns().stream()
                    .filter(each -> each.notNull() && rows.column(each.index()).isNull(row))
                    .findFirst()
                    .orElseThrow()
                    .name();
            error = new SqlException(
                            NOT_NULL_VIOLATION,
                            "null value in column \"" + column + "\" of relation \"" + table.name()
                                    + "\" violates not-null constraint")
                    .with(ErrorField.COLUMN, column);
        }
        return withRow(error, table, rows, row, context);
    }

    static SqlException withRow(
            SqlException error, TableDescriptor table, Batch rows, int row, FunctionContext context) {
        List<ColumnDescriptor> shown = table.liveColumns().stream()
                .filter(each -> Access.of(context).mayShow(table.relation(), List.of(each.index())))
                .toList();
        String names = shown.size() == table.liveColumns().size()
                ? ""
                : shown.stream().map(ColumnDescriptor::name).collect(joining(", ", "(", ") = "));
        String values = shown.stream()
                .map(each -> abridged(text(each, rows.column(each.index()), row, context)))
                .collect(joining(", "));
        return shown.isEmpty()
                ? table.about(error)
                : table.about(error).detail("Failing row contains " + names + "(" + values + ").");
    }

    static SqlException uniqueViolation(
            TableDescriptor table, IndexSpec index, Batch keys, int row, FunctionContext context) {
        SqlException error = table.about(new SqlException(
                        UNIQUE_VIOLATION, "duplicate key value violates unique constraint \"" + index.name() + "\""))
                .with(ErrorField.CONSTRAINT, index.name());
        IndexDescriptor key = table.index(index.oid());
        boolean mayShow = (key != null && key.isPlain())
                ? Access.of(context).mayShow(table.relation(), key.columns())
                : Access.of(context).has(table.relation(), Privilege.SELECT);
        return mayShow
                ? error.detail(new StoredExpressions(context).showKey(table.definition(), index.oid(), keys, row)
                        + " already exists.")
                : error;
    }

    private static String text(ColumnDescriptor column, Vector values, int row, FunctionContext context) {
        return values.isNull(row) ? "null" : column.type().type().format(values, row, context);
    }

    private static String abridged(String text) {
        Bytes bytes = Bytes.of(text);
        return bytes.length() <= LONGEST_SHOWN_VALUE ? text : Utf8.clip(bytes, LONGEST_SHOWN_VALUE) + "...";
    }
}
