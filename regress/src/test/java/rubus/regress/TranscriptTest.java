package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rubus.regress.transcript.Replayer;
import rubus.regress.transcript.Transcript;
import rubus.server.Rubus;

/// Replays each transcript on a new server.
final class TranscriptTest {
    static List<Path> transcripts() throws IOException {
        return filesIn("transcripts");
    }

    static List<Path> plans() throws IOException {
        return filesIn("plans");
    }

    private static List<Path> filesIn(String directory) throws IOException {
        try (Stream<Path> files = Files.list(Servers.RESOURCES.resolve(directory))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource({"transcripts", "plans"})
    void printsWhatIsExpected(Path file) throws IOException, SQLException {
        Transcript transcript = Transcript.parse(Files.readAllLines(file));
        try (Rubus server = Servers.start(transcript.segments())) {
            Replayer.Report report = Replayer.replay(transcript, Servers.endpoint(server), server.dataDirectory());
            assertThat(report.failures())
                    .withFailMessage("%s%n%s", transcript.title(), String.join("\n", report.failures()))
                    .isEmpty();
            assumeTrue(report.skipped().isEmpty(), () -> "the other steps passed, but " + report.skipped());
        }
    }
}
