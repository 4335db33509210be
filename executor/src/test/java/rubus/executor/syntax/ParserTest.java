package rubus.executor.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import rubus.catalog.type.Keywords;
import rubus.executor.syntax.lexer.Lexer;
import rubus.executor.syntax.tree.LiteralKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The tables are resources with one case a line: input, `==>`, outcome. `⏎` stands for a line break.
class ParserTest {
    private static final int SESSION_STACK_BYTES = 16 << 20;

    static Stream<Arguments> table(String name) throws IOException {
        try (InputStream in = ParserTest.class.getResourceAsStream(name + ".txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("# "))
                    .map(line -> Arguments.of((Object[]) line.replace('⏎', '\n').split(" ==> ", 2)));
        }
    }

    static Stream<Arguments> expressions() throws IOException {
        return table("expressions");
    }

    static Stream<Arguments> statements() throws IOException {
        return table("statements");
    }

    static Stream<Arguments> synonyms() throws IOException {
        return table("synonyms");
    }

    static Stream<Arguments> errors() throws IOException {
        return table("errors");
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void parsesExpression(String sql, String tree) {
        assertThat(Trees.print(Parser.parseExpression(sql))).isEqualTo(tree);
    }

    @ParameterizedTest
    @MethodSource("statements")
    void parsesStatement(String sql, String tree) {
        assertThat(Trees.of(sql)).isEqualTo(tree);
    }

    @ParameterizedTest
    @MethodSource("synonyms")
    void readsTwoSpellingsAlike(String sql, String explicit) {
        assertThat(Trees.of(sql)).isEqualTo(Trees.of(explicit));
    }

    @ParameterizedTest
    @MethodSource("errors")
    void rejects(String sql, String error) {
        SqlException e = catchThrowableOfType(SqlException.class, () -> Trees.parse(sql));
        assertThat(e.state().code() + " " + e.fields().getOrDefault(ErrorField.POSITION, "-") + " " + e.getMessage())
                .isEqualTo(error);
    }

    @Test
    void readsEveryKeywordThatMayBeANameAsOne() {
        Stream<String> libraryWords =
                Stream.of("settings", "output", "errors", "sample", "script", "final", "top", "go", "minus", "qualify");
        Stream.concat(Keywords.all().stream(), libraryWords)
                .filter(word -> Set.of(Keywords.Category.UNRESERVED, Keywords.Category.COLUMN_NAME)
                        .contains(Keywords.category(word)))
                .forEach(word -> {
                    String sql = "SELECT %1$s, %1$s.%1$s AS %1$s FROM %1$s %1$s WHERE %1$s > %1$s ORDER BY %1$s";
                    assertThat(Trees.of(sql.formatted(word))).isEqualTo(Trees.of(sql.formatted('"' + word + '"')));
                });
    }

    @Test
    void takesEveryFormOfExpressionInEveryPlace() throws IOException {
        List<String> places = List.of(
                "SELECT DISTINCT ON (%1$s) %1$s, f(%1$s ORDER BY %1$s) FILTER (WHERE %1$s) OVER (PARTITION BY %1$s ORDER BY %1$s)",
                "SELECT FROM f(%1$s) JOIN t ON %1$s WHERE %1$s GROUP BY %1$s HAVING %1$s ORDER BY %1$s LIMIT %1$s OFFSET %1$s",
                "SELECT ARRAY[%1$s], z[%1$s:%1$s], CAST(%1$s AS text), CASE %1$s WHEN %1$s THEN %1$s ELSE %1$s END, z IN (%1$s, %1$s)",
                "INSERT INTO t VALUES (%1$s), (%1$s) ON CONFLICT (z) DO UPDATE SET (y, z) = (%1$s, %1$s) WHERE %1$s RETURNING %1$s");
        expressions().map(row -> (String) row.get()[0]).forEach(form -> {
            String tree = Trees.print(Parser.parseExpression(form));
            for (String place : places) {
                assertThat(Trees.of(place.formatted(form)))
                        .isEqualTo(Trees.of(place.formatted("hole")).replace("hole", tree));
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT          | (                 | 1        | )
            SELECT          | f(                | 1        | )
            SELECT          | (SELECT           | 1        | )
            SELECT          | CASE WHEN a THEN  | 1        | END
            SELECT ARRAY    | [                 | 1        | ]
            SELECT          | a[                | 1        | ]
            SELECT          | NOT               | a        | ''
            SELECT          | ''                | 1        | + 1
            SELECT          | ''                | 1        | ::int
            SELECT (a)      | ''                | ''       | .b
            ''              | (                 | SELECT 1 | )
            ''              | WITH a AS (       | SELECT 1 | ) SELECT 1
            ''              | ''                | SELECT 1 | UNION SELECT 1 EXCEPT SELECT 1
            SELECT FROM     | (                 | a        | CROSS JOIN b)
            SELECT FROM     | ''                | a        | CROSS JOIN b
            SELECT GROUP BY | GROUPING SETS (   | a        | )
            """)
    void boundsDepth(String start, String before, String middle, String after) throws Exception {
        IntFunction<String> nested =
                depth -> start + " " + (before + " ").repeat(depth) + middle + (" " + after).repeat(depth);
        FutureTask<Statement> onSessionStack = new FutureTask<>(() -> Trees.parse(nested.apply(400)));
        new Thread(null, onSessionStack, "parser", SESSION_STACK_BYTES).start();
        assertThat(onSessionStack.get()).isInstanceOf(Query.class);
        assertThat(catchThrowableOfType(SqlException.class, () -> Trees.parse(nested.apply(5000)))
                        .state())
                .isEqualTo(SqlState.STATEMENT_TOO_COMPLEX);
    }

    @Test
    void keepsLongListsFlat() {
        int repeats = 5000;
        assertThat(((ValueExpression.Or) Parser.parseExpression("a" + " OR b = 1 AND c".repeat(repeats))).operands())
                .hasSize(repeats + 1);
        assertThat(((ValueExpression.InList) Parser.parseExpression("a IN (1" + ", 2".repeat(repeats) + ")")).items())
                .hasSize(repeats + 1);
        assertThat(((QueryBody.Values) body("VALUES (1)" + ", (2)".repeat(repeats))).rows())
                .hasSize(repeats + 1);
        assertThat(((QueryBody.SetOperation) body("SELECT 1" + " UNION ALL SELECT 2".repeat(repeats))).operands())
                .hasSize(repeats + 1);
    }

    @Test
    void numbersLiteralsAndCountsCharactersAcrossStatements() {
        Query query = (Query)
                Parser.parse(Lexer.split("SELECT 'é'; VALUES (1::char(2), 'x')").getLast());
        assertThat(((QueryBody.Values) query.body()).rows().getFirst().getLast())
                .isEqualTo(new ValueExpression.Literal(LiteralKind.STRING, "x", 2, 33));
    }

    @Test
    void parsesNamesThatArriveAsStrings() {
        assertThat(Parser.parseQualifiedName(" Select . \"A.\"\"b\" "))
                .isEqualTo(new QualifiedName(null, "select", "A.\"b", 0));
        assertThat(catchThrowableOfType(SqlException.class, () -> Parser.parseQualifiedName("a b"))
                        .state())
                .isEqualTo(SqlState.INVALID_NAME);
    }

    private static QueryBody body(String sql) {
        return ((Query) Trees.parse(sql)).body();
    }
}
