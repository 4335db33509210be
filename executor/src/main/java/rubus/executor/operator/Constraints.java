package rubus.executor.operator;

import static java.util.stream.Collectors.joining;
import static rubus.storage.error.SqlState.NOT_NULL_VIOLATION;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.util.BitSet;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.Utf8;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.RelationWriter;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// Checks a table's NOT NULL constraints, and words the errors for those and for its unique keys.
final class Constraints {
    private static final int LONGEST_SHOWN_VALUE = 64;

    private final TableDescriptor table;
    private final FunctionContext context;
    private final int[] required;

    Constraints(TableDescriptor table, FunctionContext context) {
        this.table = table;
        this.context = context;
        this.required = table.liveColumns().stream()
                .filter(ColumnDescriptor::notNull)
                .mapToInt(ColumnDescriptor::index)
                .toArray();
    }

    RelationWriter newWriter() {
        return new RelationWriter(table.storage(), context.segment(), this::uniqueViolation);
    }

    /// The first row with a NULL in a column that must have none, or −1.
    int firstRowWithForbiddenNull(Batch rows) {
        int first = rows.size();
        for (int column : required) {
            Vector values = rows.column(column);
            for (int row = 0; values.mayHaveNulls() && row < first; row++) {
                first = values.isNull(row) ? row : first;
            }
        }
        return first < rows.size() ? first : -1;
    }

    boolean hasForbiddenNull(Batch rows, int row, BitSet assigned) {
        for (int column : required) {
            if (assigned.get(column) && rows.column(column).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    SqlException notNullViolation(Batch rows, int row) {
        String column = table.liveColumns().stream()
                .filter(each -> each.notNull() && rows.column(each.index()).isNull(row))
                .findFirst()
                .orElseThrow()
                .name();
        String values = table.liveColumns().stream()
                .map(each -> abridged(text(each, rows.column(each.index()), row)))
                .collect(joining(", "));
        return aboutTable(new SqlException(
                        NOT_NULL_VIOLATION,
                        "null value in column \"" + column + "\" of relation \"" + table.name()
                                + "\" violates not-null constraint"))
                .detail("Failing row contains (" + values + ").")
                .with(ErrorField.COLUMN, column);
    }

    private SqlException uniqueViolation(IndexSpec index, Batch keys, int row) {
        return aboutTable(new SqlException(
                        UNIQUE_VIOLATION, "duplicate key value violates unique constraint \"" + index.name() + "\""))
                .detail(DefinitionText.key(table.definition(), index, keys, row, context) + " already exists.")
                .with(ErrorField.CONSTRAINT, index.name());
    }

    private SqlException aboutTable(SqlException error) {
        return error.with(ErrorField.SCHEMA, table.namespace().name()).with(ErrorField.TABLE, table.name());
    }

    private String text(ColumnDescriptor column, Vector values, int row) {
        return values.isNull(row) ? "null" : column.type().type().format(values, row, context);
    }

    private static String abridged(String text) {
        Bytes bytes = Bytes.of(text);
        return bytes.length() <= LONGEST_SHOWN_VALUE ? text : Utf8.clip(bytes, LONGEST_SHOWN_VALUE) + "...";
    }
}
