package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An item of FROM.
public sealed interface FromItem {
    record Table(
            QualifiedName name,
            @Nullable Alias alias,
            @Nullable Sample sample) implements FromItem {
        public Table(QualifiedName name, @Nullable Alias alias) {
            this(name, alias, null);
        }
    }

    /// TABLESAMPLE, with the `seed` of REPEATABLE.
    record Sample(
            QualifiedName method,
            List<ValueExpression> arguments,
            @Nullable ValueExpression seed) {}

    record Derived(Query query, boolean lateral, @Nullable Alias alias, int position) implements FromItem {}

    /// One function, or those of `ROWS FROM`. Functions are lateral whether or not they say so.
    record Functions(
            List<Function> functions,
            boolean ordinality,
            @Nullable Alias alias) implements FromItem {}

    /// A function in FROM.
    ///
    /// @param call a call or something that looks like one, such as `COALESCE` or `CURRENT_DATE`
    /// @param columns the column definition list, wherever it was written
    record Function(ValueExpression call, List<TypedColumn> columns) {}

    record TypedColumn(Identifier name, TypeName type) {}

    record Join(
            JoinKind kind,
            FromItem left,
            FromItem right,
            JoinCondition condition,
            @Nullable Alias alias) implements FromItem {}

    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    sealed interface JoinCondition {
        record Cross() implements JoinCondition {}

        record Natural() implements JoinCondition {}

        record On(ValueExpression condition) implements JoinCondition {}

        record Using(List<Identifier> columns, @Nullable String alias) implements JoinCondition {}
    }

    record Alias(String name, List<Identifier> columns) {}
}
