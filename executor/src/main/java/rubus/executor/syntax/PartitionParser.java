package rubus.executor.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.PartitionKey;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.PartitionClauses;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Parses the keys and bounds of partitions, and the actions of ALTER that attach and detach them.
record PartitionParser(TokenCursor cursor) {
    PartitionClauses.@Nullable Key optionalKey() {
        if (!cursor.acceptPhrase("partition", "by")) {
            return null;
        }
        if (cursor.at("hash")) {
            throw cursor.notSupported("hash partitioning");
        }
        String word = cursor.name();
        List<Definition.IndexPart> parts = cursor.parenthesizedList(() -> QueryParser.indexKey(cursor));
        if (cursor.at("(") || cursor.at("subpartition")) {
            throw cursor.notSupported("listing partitions in CREATE TABLE").hint("Use CREATE TABLE ... PARTITION OF.");
        }
        return new PartitionClauses.Key(
                switch (word) {
                    case "list" -> PartitionKey.Strategy.LIST;
                    case "range" -> PartitionKey.Strategy.RANGE;
                    default ->
                        throw new SqlException(
                                SqlState.INVALID_PARAMETER_VALUE, "unrecognized partitioning strategy \"" + word + '"');
                },
                parts);
    }

    PartitionClauses.Bound bound() {
        int start = cursor.position();
        if (cursor.accept("default")) {
            return new PartitionClauses.Bound(null, List.of(), List.of(), start);
        }
        cursor.expect("for", "values");
        int position = cursor.position();
        if (cursor.at("with")) {
            throw cursor.notSupported("hash partitioning");
        }
        if (cursor.expectAny("in", "from").equals("in")) {
            return new PartitionClauses.Bound(PartitionKey.Strategy.LIST, values(), List.of(), position);
        }
        List<ValueExpression> lower = values();
        cursor.expect("to");
        return new PartitionClauses.Bound(PartitionKey.Strategy.RANGE, lower, values(), position);
    }

    /// Null if neither ATTACH PARTITION nor DETACH PARTITION is next.
    @Nullable
    AlterAction optionalAction(Definition.ObjectKind kind) {
        if (cursor.acceptPhrase("attach", "partition")) {
            return new AlterAction.AttachPartition(
                    cursor.qualifiedName(), kind == Definition.ObjectKind.INDEX ? null : bound());
        }
        if (kind == Definition.ObjectKind.INDEX || !cursor.acceptPhrase("detach", "partition")) {
            return null;
        }
        QualifiedName partition = cursor.qualifiedName();
        cursor.refuse("finalize");
        return new AlterAction.DetachPartition(partition, cursor.accept("concurrently"));
    }

    private List<ValueExpression> values() {
        return cursor.parenthesizedList(() -> QueryParser.expression(cursor));
    }
}
