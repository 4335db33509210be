package rubus.regress.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.regress.client.Reply;

/// A replayer that accepted too much would make every transcript pass, so these are mostly answers to refuse.
final class ExpectationTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            $a:$a;           12:12;  true
            $a:$a;           12:13;  false
            $a_pax;          1F_pax; true
            $a;              x;      false
            a.$*;            a.b c;  true
            a.$*;            ab;     false
            $max(100);       110;    true
            $max(100);       111;    false
            $max(100);       0;      false
            $n=near(100)/$n; 75/75;  true
            $n=near(100)/$n; 75/76;  false
            $near(100);      126;    false
            """)
    void placeholdersMatchOnlyWhatTheyPromise(String expected, String actual, boolean matches) {
        assertThat(Captures.NONE.match(expected, actual).isPresent()).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            (3 rows);               2c 1b 1a;       true
            (3 rows);               1a 1a 2c;       false
            (3 rows);               1a 1b 2c 2c;    false
            (3 rows, in order);     1a 1b 2c;       true
            (3 rows, in order);     1b 1a 2c;       false
            (3 rows, in order of k); 1b 1a 2c;      true
            (3 rows, in order of k); 1a 2c 1b;      false
            (3 rows, among others); 0z 1a 1b 9z 2c; true
            (3 rows, among others); 1b 1a 2c;       false
            """)
    void theFooterSaysWhichOrdersAreRight(String footer, String rows, boolean matches) {
        List<String> expected = List.of("k | v", "--+--", "1 | a", "1 | b", "2 | c", footer);
        assertThat(Expectation.match(expected, answer(rows), Captures.NONE).isPresent())
                .isEqualTo(matches);
    }

    @Test
    void aCaptureIsTakenBackIfItRulesOutALaterRow() {
        List<String> expected = List.of("k | v", "--+--", "$x | $*", "1 | $*", "(2 rows)");
        Captures captures =
                Expectation.match(expected, answer("1a 2b"), Captures.NONE).orElseThrow();
        assertThat(captures.substitute("id = $x")).isEqualTo("id = 2");
    }

    @Test
    void aFailureMatchesOnlyItsOwnState() {
        List<Reply> failure = List.of(new Reply.Failure("42704", "gone"));
        assertThat(Expectation.match(List.of("ERROR:  22023 or 42704"), failure, Captures.NONE))
                .isPresent();
        assertThat(Expectation.match(List.of("ERROR:  22023"), failure, Captures.NONE))
                .isEmpty();
        assertThat(Expectation.match(List.of(), failure, Captures.NONE)).isEmpty();
    }

    @Test
    void messagesMustComeInOrder() {
        List<Reply> replies = List.of(new Reply.Notice("INFO", "00000", "one\ntwo", "three"), new Reply.Tag("VACUUM"));
        assertThat(Expectation.match(List.of("INFO:  one", "INFO:  three", "VACUUM"), replies, Captures.NONE))
                .isPresent();
        assertThat(Expectation.match(List.of("INFO:  two", "INFO:  one"), replies, Captures.NONE))
                .isEmpty();
        assertThat(Expectation.match(List.of("INFO:  one", "ANALYZE"), replies, Captures.NONE))
                .isEmpty();
    }

    /// Each word is a row, and each of its two characters a cell.
    private static List<Reply> answer(String rows) {
        List<Reply.Column> columns = List.of(new Reply.Column("k", 0, -1), new Reply.Column("v", 0, -1));
        return List.of(new Reply.Rows(
                columns,
                Stream.of(rows.split(" ")).map(row -> List.of(row.split(""))).toList()));
    }
}
