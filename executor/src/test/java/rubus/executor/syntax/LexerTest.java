package rubus.executor.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.lexer.Lexer;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlState;

class LexerTest {
    @Test
    void splitsOnlyAtSemicolonsOutsideQuotesAndComments() {
        assertThat(Lexer.split(";a ';' \";\" /* ; /* ; */ ; */ $x$;$$;$x$ E'\\';' ; ; -- ;\nb\n\n\ngo\nc;"))
                .map(LexedStatement::text)
                .containsExactly("a ';' \";\" /* ; /* ; */ ; */ $x$;$$;$x$ E'\\';'", "b\n\n\ngo\nc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a = 1           | a = 2147483647         | true
            a = 1           | a = 2147483649         | false
            a = 3000000000  | a = 0xFFFFFFFFFF       | true
            a = -2147483648 | a = -2147483649        | false
            a = 1.5         | a = 99999999999999999999 | true
            a = 'x'         | a = $$y$$              | true
            a = 'x'         | a = 1                  | false
            a = 'x'         | a = B'1'               | false
            a /* x */ b     | /* z */ a /* y */ b -- | true
            a/**/b          | ab                     | false
            a = $1          | a = $2                 | false
            "1"             | "2"                    | false
            """)
    void shapeForgetsOnlyCommentsAndTheValuesOfLiterals(String one, String other, boolean same) {
        assertThat(lex(one).shape().equals(lex(other).shape())).isEqualTo(same);
    }

    @Test
    void decodesLiterals() {
        LexedStatement statement = lex("é 007, 1_0.5e3, 0b101, 'a''b'\n'c', E'\\x41\\n', $2, $1");
        assertThat(IntStream.range(0, statement.literalCount())
                        .mapToObj(i -> statement.literal(i).toString()))
                .containsExactly("7", "10.5e3", "5", "a'bc", "A\n");
        assertThat(statement.literalPosition(1)).isEqualTo(8);
        assertThat(statement.parameterCount()).isEqualTo(2);
    }

    @Test
    void cutsLongNamesAtACharacterAndSaysSo() {
        LexedStatement statement = lex("é".repeat(40));
        assertThat(statement.tokens().name()).isEqualTo("é".repeat(31));
        assertThat(statement.notices()).map(Notice::code).containsExactly(SqlState.NAME_TOO_LONG.code());
    }

    private static LexedStatement lex(String text) {
        return Lexer.split(text).getFirst();
    }
}
