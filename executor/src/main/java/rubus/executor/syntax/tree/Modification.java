package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// INSERT, UPDATE, DELETE or MERGE.
public sealed interface Modification extends Plannable {
    With with();

    FromItem.Table table();

    List<Target> returning();

    /// INSERT.
    ///
    /// @param source null for `DEFAULT VALUES`
    record Insert(
            With with,
            FromItem.Table table,
            List<Destination> columns,
            Overriding overriding,
            @Nullable Query source,
            @Nullable OnConflict onConflict,
            List<Target> returning)
            implements Modification {}

    /// Which value of an identity column an INSERT sets aside: the sequence's, or its own.
    enum Overriding {
        NOTHING,
        SYSTEM_VALUE,
        USER_VALUE
    }

    record Update(
            With with,
            FromItem.Table table,
            List<Assignment> assignments,
            List<FromItem> from,
            @Nullable ValueExpression where,
            List<Target> returning)
            implements Modification {}

    record Delete(
            With with,
            FromItem.Table table,
            List<FromItem> using,
            @Nullable ValueExpression where,
            List<Target> returning)
            implements Modification {}

    record Merge(
            With with,
            FromItem.Table table,
            FromItem source,
            ValueExpression on,
            List<WhenClause> clauses,
            List<Target> returning)
            implements Modification {}

    /// Which sides of MERGE's join have a row.
    enum Match {
        MATCHED,
        SOURCE_ONLY,
        TARGET_ONLY
    }

    /// A WHEN clause of MERGE.
    ///
    /// @param action a statement on the target with no FROM or WHERE; null for DO NOTHING
    record WhenClause(
            Match match,
            @Nullable ValueExpression condition,
            @Nullable Modification action) {}

    /// A column that receives a value, or the elements of it that the subscripts select.
    ///
    /// @param field what follows a dot after them, if anything does
    record Destination(
            Identifier column,
            List<ValueExpression.Subscript> subscripts,
            @Nullable String field) {}

    sealed interface Assignment {
        record Single(Destination destination, ValueExpression value) implements Assignment {}

        /// `(a, b) = source`, where the source should be a row or a subquery.
        record Multiple(List<Destination> destinations, ValueExpression source) implements Assignment {}
    }

    /// ON CONFLICT.
    ///
    /// @param keys with `keysWhere`, what a unique index is inferred from
    /// @param assignments empty for `DO NOTHING`
    record OnConflict(
            List<ValueExpression> keys,
            @Nullable ValueExpression keysWhere,
            @Nullable String constraint,
            List<Assignment> assignments,
            @Nullable ValueExpression where,
            int position) {}
}
