package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.TOO_MANY_COLUMNS;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.List;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RecordValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Analyzes row constructors and the selection of fields.
final class Records {
    static final SqlType TYPE = SqlType.of(Types.RECORD);

    private final ExpressionAnalyzer expressions;
    private final Coercion coercion;

    Records(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.coercion = expressions.analysis.coercion;
    }

    /// The columns as one value.
    static Operand.Value of(List<Column> columns, int position, Coercion coercion) {
        List<Expression> values =
                columns.stream().<Expression>map(Column::variable).toList();
        Bytes names = RecordValue.encodeNames(columns.stream().map(Column::name).toList());
        Expression header = new Expression.Constant(
                SqlType.of(Types.BYTEA), AnyValue.of(Types.BYTEA, names).vector());
        return new Operand.Value(
                coercion.intrinsic(Intrinsic.NAMED_ROW, Lists.concat(List.of(header), values), TYPE),
                position,
                columns.stream().map(Column::asField).toList());
    }

    /// The fields of a record or of a value of a composite type; none if they are not known.
    List<Operand.Field> fieldsOf(Operand record) {
        if (record.dataType() == Types.RECORD || !(record.dataType().baseType() instanceof RecordType composite)) {
            return record.fields();
        }
        return composite.fields(expressions.analysis.context).stream()
                .map(field -> new Operand.Field(field.name(), field.type(), List.of()))
                .toList();
    }

    Operand row(ValueExpression.Row row) {
        List<Expression> values = new ArrayList<>();
        List<Operand.Field> fields = new ArrayList<>();
        for (Operand operand : expressions.expand(row.fields())) {
            values.add(coercion.resolved(operand));
            fields.add(new Operand.Field("f" + values.size(), values.getLast().type(), operand.fields()));
        }
        if (values.size() > Analysis.MAX_COLUMNS) {
            throw new SqlException(
                            TOO_MANY_COLUMNS, "ROW expressions can have at most " + Analysis.MAX_COLUMNS + " entries")
                    .at(row.position());
        }
        return new Operand.Value(
                coercion.intrinsic(Intrinsic.ROW, List.copyOf(values), TYPE), row.position(), List.copyOf(fields));
    }

    Operand field(ValueExpression.Field selection) {
        String name = selection.field();
        Operand record = expressions.analyze(selection.record());
        if (name == null) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "row expansion via \"*\" is not supported here")
                    .at(record.position());
        }
        return field(record, name);
    }

    Operand field(Operand record, String name) {
        if (!(record.dataType().baseType() instanceof RecordType)) {
            throw new SqlException(
                            WRONG_OBJECT_TYPE,
                            "column notation ." + name + " applied to type " + record.dataType()
                                    + ", which is not a composite type")
                    .at(record.position());
        }
        String current = record.dataType().baseType() instanceof CompositeType composite
                ? composite.currentName(name, expressions.analysis.context)
                : name;
        int index = fieldsOf(record).stream().map(Operand.Field::name).toList().indexOf(current);
        if (index < 0) {
            throw new SqlException(
                            UNDEFINED_COLUMN,
                            record.dataType() == Types.RECORD
                                    ? "could not identify column \"" + name + "\" in record data type"
                                    : "column \"" + name + "\" not found in data type " + record.dataType())
                    .at(record.position());
        }
        return field(record, index);
    }

    Operand field(Operand record, int index) {
        Operand.Field field = fieldsOf(record).get(index);
        Expression whole = coercion.unchanged(record);
        List<Expression> constructed = coercion.constructorFields(whole);
        Expression value = constructed != null
                ? constructed.get(index)
                : coercion.intrinsic(
                        Intrinsic.FIELD, List.of(whole, Expression.Constant.of(Types.INT4, index)), field.type());
        return new Operand.Value(value, record.position(), field.fields());
    }

    /// `(record).*`. A subquery's variables may occur only once in a statement, so it is analyzed for each field.
    List<Output> expand(ValueExpression syntax) {
        Operand record = expressions.analyze(syntax);
        if (record.fields().isEmpty() && !(record.dataType().baseType() instanceof CompositeType)) {
            throw new SqlException(
                    WRONG_OBJECT_TYPE,
                    record.dataType() == Types.RECORD
                            ? "record type has not been registered"
                            : "type " + record.dataType() + " is not composite");
        }
        boolean again = Expressions.hasSubquery(coercion.unchanged(record));
        List<Output> outputs = new ArrayList<>();
        for (Operand.Field field : fieldsOf(record)) {
            outputs.add(new Output(
                    field.name(),
                    field(
                            again && !outputs.isEmpty()
                                    ? expressions.analysis.again(() -> expressions.analyze(syntax))
                                    : record,
                            outputs.size())));
        }
        return outputs;
    }
}
