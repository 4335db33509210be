package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column in CREATE TABLE or ADD COLUMN. The `serial` types arrive as written.
///
/// @param generated the expression of a generated column
/// @param constraints those written on the column, in the form of table constraints that name it
/// @param compression the method after `COMPRESSION`
/// @param storage the strategy after `STORAGE`
/// @param encoding the options after `ENCODING`
public record ColumnDefinition(
        Identifier name,
        TypeName type,
        boolean notNull,
        @Nullable ValueExpression defaultValue,
        @Nullable Identity identity,
        @Nullable ValueExpression generated,
        List<Constraint> constraints,
        @Nullable QualifiedName collation,
        @Nullable String compression,
        @Nullable String storage,
        List<Option> encoding) {

    /// `GENERATED ALWAYS AS IDENTITY`, or `BY DEFAULT`.
    public record Identity(boolean always, SequenceOptions options) {}
}
