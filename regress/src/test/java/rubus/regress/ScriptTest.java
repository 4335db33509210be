package rubus.regress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import rubus.regress.script.Script;
import rubus.regress.script.ScriptRunner;
import rubus.server.Rubus;

/// Checks that Rubus answers each script as PostgreSQL did, whatever the number of segments.
final class ScriptTest {
    /// A regular expression that narrows the run to the scripts in whose paths it is found.
    private static final Pattern WANTED = Pattern.compile(System.getProperty("scripts", ""));

    /// The kind of table that the scripts get unless they name one.
    private static final String KIND = System.getProperty("kind", "heap");

    @TestFactory
    Stream<DynamicTest> oneSegment() throws IOException {
        return scripts(1);
    }

    @TestFactory
    Stream<DynamicTest> threeSegments() throws IOException {
        return scripts(3);
    }

    private static Stream<DynamicTest> scripts(int segments) throws IOException {
        List<Path> files = Script.find(Servers.RESOURCES);
        Rubus server = Servers.builder(segments)
                .setting("default_table_access_method", KIND)
                .start();
        return files.stream()
                .filter(file -> WANTED.matcher(file.toString()).find())
                .map(file -> dynamicTest(
                        Servers.RESOURCES.relativize(file).toString(), () -> check(Script.read(file), server)))
                .onClose(server::close);
    }

    private static void check(Script script, Rubus server) throws IOException, SQLException {
        List<String> expected = paragraphs(Files.readString(script.recording()));
        List<String> actual = paragraphs(ScriptRunner.run(script, Servers.endpoint(server)));
        assertThat(actual.size())
                .as("statements, of which %s must have a current recording", script.file())
                .isEqualTo(expected.size());
        String differences = IntStream.range(0, expected.size())
                .filter(i -> !expected.get(i).equals(actual.get(i)))
                .mapToObj(i -> expected.get(i) + "\nbut Rubus answered\n"
                        + actual.get(i).substring(script.steps().get(i).text().length() + 1))
                .collect(joining(ScriptRunner.PARAGRAPH_BREAK));
        assertThat(differences)
                .withFailMessage("%s differs from its recording:%n%n%s", script.file(), differences)
                .isEmpty();
    }

    private static List<String> paragraphs(String output) {
        return List.of(output.split(ScriptRunner.PARAGRAPH_BREAK));
    }
}
