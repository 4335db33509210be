package rubus.executor.analysis;

import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.Objects;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Names;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.SortKey;
import rubus.storage.error.SqlException;

/// Checks that values can be sorted or grouped.
final class SortKeys {
    private SortKeys() {}

    static LogicalPlan.SortKey of(SortKey key, Expression value) {
        DataType type = value.type().type();
        QualifiedName using = key.using();
        if (using != null
                && !(Names.mayBeBuiltIn(using)
                        && (using.name().equals("<") || using.name().equals(">")))) {
            throw new SqlException(WRONG_OBJECT_TYPE, "operator " + using.name() + " is not a valid ordering operator")
                    .hint("Ordering operators must be \"<\" or \">\" members of btree operator families.")
                    .at(using.position());
        }
        if (!type.isOrderable()) {
            throw new SqlException(UNDEFINED_FUNCTION, "could not identify an ordering operator for type " + type)
                    .hint("Use an explicit ordering operator or modify the query.")
                    .at(ExpressionAnalyzer.start(key.expression()));
        }
        boolean descending = using == null ? key.descending() : using.name().equals(">");
        return new LogicalPlan.SortKey(value, descending, Objects.requireNonNullElse(key.nullsFirst(), descending));
    }

    static void requireEquality(SqlType type, int position) {
        if (!type.type().hasEquality()) {
            throw new SqlException(
                            UNDEFINED_FUNCTION, "could not identify an equality operator for type " + type.type())
                    .at(position);
        }
    }
}
