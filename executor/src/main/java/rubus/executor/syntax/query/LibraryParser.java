package rubus.executor.syntax.query;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.sf.jsqlparser.parser.AbstractJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserTokenManager;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.SimpleCharStream;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.statement.Statement;
import rubus.storage.error.SqlException;

/// Runs JSqlParser over ready-made words instead of text.
final class LibraryParser extends CCJSqlParserTokenManager {
    private static final String VOCABULARY = """
            ( ) , = || all and as between by case conflict constraint cross current default delete distinct do else end
            except exclude following from full group groups having insert intersect into join left natural no nothing on
            order others over partition preceding range recursive returning right row rows select set then ties unbounded
            union update using values when where window with""";
    private static final Map<String, Integer> KINDS = Pattern.compile("\\s")
            .splitAsStream(VOCABULARY)
            .collect(Collectors.toUnmodifiableMap(
                    word -> word, word -> new CCJSqlParserTokenManager(stream(word)).getNextToken().kind));

    private final List<String> words;
    private int next;

    private LibraryParser(List<String> words) {
        super(stream(""));
        this.words = words;
    }

    /// @param error makes the error for the index of the word at which the library stopped
    static Statement parse(List<String> words, IntFunction<SqlException> error) {
        // A parser made straight from a token manager cannot be configured, and one that is reused leaks its tokens.
        CCJSqlParser parser = new CCJSqlParser(new StringProvider(" "));
        parser.ReInit(new LibraryParser(words));
        parser.withDialect(AbstractJSqlParser.Dialect.POSTGRESQL).withAllowComplexParsing(false);
        try {
            Statement statement = parser.SingleStatement();
            if (parser.getToken(1).kind == CCJSqlParserConstants.EOF) {
                return statement;
            }
        } catch (ParseException _) {
            // Reported below, in PostgreSQL's words.
        }
        throw error.apply(Math.min(parser.getToken(1).beginColumn, words.size() - 1));
    }

    @Override
    public Token getNextToken() {
        Token token = next < words.size()
                ? new Token(KINDS.getOrDefault(words.get(next), CCJSqlParserConstants.S_IDENTIFIER), words.get(next))
                : new Token(CCJSqlParserConstants.EOF, "");
        token.beginColumn = next++;
        return token;
    }

    private static SimpleCharStream stream(String text) {
        return new SimpleCharStream(new StringProvider(text + " "), 1, 1, text.length() + 2);
    }
}
