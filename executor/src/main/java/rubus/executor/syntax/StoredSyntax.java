package rubus.executor.syntax;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.ValueExpression;

/// The trees of the expressions and views that the catalog keeps as text. A server has one, for all its threads.
public final class StoredSyntax {
    /// How many characters of text each cache holds the trees of.
    private static final int CAPACITY = 200_000;

    private final Cache<String, ValueExpression> expressions = newCache();
    private final Cache<String, Query> queries = newCache();

    public ValueExpression expression(String text) {
        return expressions.get(text, Parser::parseExpression);
    }

    public Query query(String text) {
        return queries.get(text, Parser::parseQuery);
    }

    private static <T> Cache<String, T> newCache() {
        return Caffeine.newBuilder()
                .maximumWeight(CAPACITY)
                .weigher((String text, T _) -> text.length())
                .executor(Runnable::run)
                .build();
    }
}
