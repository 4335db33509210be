package rubus.executor.syntax.query;

import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.GroupingItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.Window;
import rubus.executor.syntax.tree.With;

/// What an identifier in the library's input stands for.
sealed interface Piece {
    /// What the library found in the parentheses after a piece, and after `OVER`.
    record Arguments(
            List<ValueExpression> values,
            boolean distinct,
            List<SortKey> orderBy,
            @Nullable Query subquery,
            @Nullable Window window) {
        static final Arguments NONE = new Arguments(List.of(), false, List.of(), null, null);

        ValueExpression first() {
            return values.getFirst();
        }

        Query query() {
            return Objects.requireNonNull(subquery);
        }
    }

    record Operand(Function<Arguments, ValueExpression> build) implements Piece {
        static Operand of(ValueExpression expression) {
            return new Operand(_ -> expression);
        }
    }

    /// A piece that is linked to its neighbours in a chain by its precedence.
    sealed interface Link extends Piece {
        Precedence precedence();
    }

    record Prefix(Precedence precedence, UnaryOperator<ValueExpression> build) implements Link {}

    record Postfix(Precedence precedence, BiFunction<ValueExpression, Arguments, ValueExpression> build)
            implements Link {}

    record Infix(Precedence precedence, Token token, Combiner build) implements Link {}

    /// AND or OR.
    record Junction(Precedence precedence, int position) implements Link {}

    interface Combiner {
        ValueExpression combine(ValueExpression left, Arguments arguments, ValueExpression right);
    }

    /// Ends the chain of a sort key.
    record Direction(
            boolean descending,
            @Nullable QualifiedName using,
            @Nullable Boolean nullsFirst) implements Piece {
        static Direction parse(TokenCursor cursor, boolean allowUsing) {
            QualifiedName using = allowUsing && cursor.accept("using") ? OperatorRewriter.operatorName(cursor) : null;
            boolean descending = using == null && !cursor.accept("asc") && cursor.accept("desc");
            Boolean nullsFirst = cursor.accept("nulls", "first")
                    ? Boolean.TRUE
                    : cursor.accept("nulls", "last") ? Boolean.FALSE : null;
            return new Direction(descending, using, nullsFirst);
        }

        SortKey of(ValueExpression key) {
            return new SortKey(key, descending, using, nullsFirst);
        }
    }

    enum Mark implements Piece {
        /// Fills a place that the library does not allow to be empty.
        NOTHING,
        GROUP_BY_DISTINCT,
        LIMIT,
        LIMIT_WITH_TIES,
        OFFSET
    }

    /// All the items of a list of constants.
    record Items(List<ValueExpression> values) implements Piece {}

    /// Consecutive rows of constants in VALUES.
    record Rows(List<List<ValueExpression>> rows) implements Piece {}

    record Lock(Query.Locking clause) implements Piece {}

    record Label(String name) implements Piece {}

    record GroupingSets(GroupingItem.Kind kind, int position) implements Piece {}

    record WindowName(Identifier name, UnaryOperator<Window> complete) implements Piece {}

    record CommonTable(
            Identifier name,
            List<Identifier> columns,
            @Nullable Boolean materialized,
            With.@Nullable Search search,
            With.@Nullable Cycle cycle)
            implements Piece {}

    /// A table, subquery or function in FROM.
    record Source(Function<Arguments, FromItem> build) implements Piece {}

    record JoinAlias(FromItem.Alias alias) implements Piece {}

    record JoinUsing(FromItem.JoinCondition.Using condition) implements Piece {}

    /// The table that DML writes to, with the columns of an INSERT.
    record Written(FromItem.Table table, List<Modification.Destination> columns, Modification.Overriding overriding)
            implements Piece {}

    /// All of a MERGE but its source.
    record Merged(FromItem.Table table, ValueExpression on, List<Modification.WhenClause> clauses) implements Piece {}

    /// The left side of an assignment in SET.
    record Assigned(Function<ValueExpression, Modification.Assignment> build) implements Piece {}

    /// ON CONFLICT without its action.
    record Conflict(
            List<ValueExpression> keys,
            @Nullable ValueExpression where,
            @Nullable String constraint,
            int position) implements Piece {}
}
