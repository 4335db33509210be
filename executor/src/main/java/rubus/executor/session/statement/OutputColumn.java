package rubus.executor.session.statement;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.AnalyzedStatement.ResultColumn;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;

/// A column of a result, as the client is told of it.
///
/// @param table the OID of the table that the column comes straight from, or 0
/// @param number its number in that table, or 0
public record OutputColumn(String name, SqlType type, int table, int number) {
    public static OutputColumn text(String name) {
        return new OutputColumn(name, SqlType.of(Types.TEXT), 0, 0);
    }

    static OutputColumn of(ResultColumn column) {
        if (column.variable() instanceof Variable.Column(TableReference reference, Attribute attribute)) {
            int number = switch (attribute) {
                case Attribute.Value(int position) -> position + 1;
                case Attribute.Hidden(SystemColumn system) -> system.number();
                case Attribute.StoredSize _, Attribute.Compression _ -> 0;
            };
            return new OutputColumn(
                    column.name(),
                    column.type(),
                    number == 0 ? 0 : reference.table().oid(),
                    number);
        }
        return new OutputColumn(column.name(), column.type(), 0, 0);
    }

    /// Whether two results have the same names and types, wherever their columns come from.
    @SuppressWarnings("ReferenceEquality") // The lists of one plan are the same object, which is the usual case.
    public static boolean lookAlike(@Nullable List<OutputColumn> some, @Nullable List<OutputColumn> others) {
        if (some == others || some == null || others == null) {
            return some == others;
        }
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> some.get(i).looksLike(others.get(i)));
    }

    private boolean looksLike(OutputColumn other) {
        return name.equals(other.name) && type.equals(other.type);
    }
}
