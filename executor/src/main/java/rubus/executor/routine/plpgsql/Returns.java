package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.Exchange;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Holder;
import rubus.executor.routine.frame.RecordCell;
import rubus.executor.routine.frame.RowReceiver;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.routine.syntax.Symbol;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// Compiles RETURN in its three forms.
record Returns(Interpreter interpreter, Frame frame, Exchange exchange) {
    Returns(Interpreter interpreter) {
        this(interpreter, interpreter.frame, interpreter.exchange);
    }

    Step value(Instruction.Return exit) {
        Sql expression = exit.value();
        if (expression == null) {
            return () -> exit;
        }
        Computation value = interpreter.computation(expression);
        boolean isTrigger = frame.routine().result() == Types.TRIGGER;
        RecordCell record = isTrigger ? recordVariable(expression) : null;
        if (record != null
                && record.isFixed()
                && record.type().equals(exchange.results().getFirst().type())) {
            // The usual RETURN NEW need not pack the row.
            return () -> {
                ((RecordCell) exchange.results().getFirst()).copyOf(record);
                return exit;
            };
        }
        String mismatch = isTrigger
                ? "returned row structure does not match the structure of the triggering table"
                : "returned record type does not match expected record type";
        return () -> {
            store(value, mismatch);
            return exit;
        };
    }

    Step next(Instruction.ReturnNext next) {
        Computation value = interpreter.optional(next.value());
        return Step.of(() -> {
            if (value != null) {
                store(value, "wrong record type supplied in RETURN NEXT");
            }
            exchange.returnRow();
        });
    }

    Step query(Instruction.ReturnQuery query) {
        RowQuery rows = new RowQuery(query.rows(), interpreter);
        RowReceiver record =
                exchange.results().size() == 1 && exchange.results().getFirst() instanceof RecordCell
                        ? new RowReceiver(exchange.results())
                        : null;
        return Step.of(() -> {
            RowQuery.Ready statement = rows.single();
            interpreter.rowCount =
                    frame.read(statement.sql(), () -> rows.openForRows(statement), result -> returnAll(result, record));
            interpreter.setFound(interpreter.rowCount > 0);
        });
    }

    private @Nullable RecordCell recordVariable(Sql expression) {
        Symbol symbol = expression.symbols().find(List.of(expression.text().toLowerCase(Locale.ROOT)));
        return symbol != null && frame.variable(symbol) instanceof RecordCell record ? record : null;
    }

    private void store(Computation value, String mismatch) {
        Holder result = exchange.results().getFirst();
        Vector returned = value.evaluate();
        if (result instanceof RecordCell record
                && !returned.isNull(0)
                && value.type().type() != result.type().type()) {
            if (!(value.type().type().baseType() instanceof RecordType)) {
                throw new SqlException(
                        DATATYPE_MISMATCH, "cannot return non-composite value from function returning composite type");
            }
            if (record.isFixed()) {
                List<AnyValue> fields =
                        RecordValue.from(((BytesVector) returned).get(0)).fields(frame.context());
                requireTypes(fields.stream().map(AnyValue::type).toList(), fieldTypes(record), mismatch);
            }
        }
        result.assign(value.type(), returned, 0);
    }

    /// Returns the number of rows.
    ///
    /// @param record takes each row if the function returns records, and is null if it returns columns
    private long returnAll(Result result, @Nullable RowReceiver record) {
        List<OutputColumn> columns = Objects.requireNonNull(result.columns());
        List<DataType> actual =
                columns.stream().map(column -> column.type().type()).toList();
        String mismatch = "structure of query does not match function result type";
        if (record == null) {
            requireTypes(
                    actual,
                    exchange.results().stream()
                            .map(holder -> holder.type().type())
                            .toList(),
                    mismatch);
        } else if (exchange.results().getFirst() instanceof RecordCell expected && expected.isFixed()) {
            requireTypes(actual, fieldTypes(expected), mismatch);
        }
        long count = 0;
        for (Batch rows = result.next(); rows != null; rows = result.next()) {
            count += rows.size();
            if (record == null) {
                exchange.returnRows(rows);
            }
            for (int row = 0; record != null && row < rows.size(); row++) {
                record.store(columns, rows, row);
                exchange.returnRow();
            }
        }
        return count;
    }

    private static List<DataType> fieldTypes(RecordCell record) {
        return record.requireShape().fields().stream()
                .map(field -> field.type().type())
                .toList();
    }

    private static void requireTypes(List<DataType> actual, List<DataType> expected, String mismatch) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            if (actual.get(i) != expected.get(i)) {
                throw new SqlException(DATATYPE_MISMATCH, mismatch)
                        .detail("Returned type %s does not match expected type %s in column %d."
                                .formatted(actual.get(i), expected.get(i), i + 1));
            }
        }
        if (actual.size() != expected.size()) {
            throw new SqlException(DATATYPE_MISMATCH, mismatch)
                    .detail("Number of returned columns (%d) does not match expected column count (%d)."
                            .formatted(actual.size(), expected.size()));
        }
    }
}
