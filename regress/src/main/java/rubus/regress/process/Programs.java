package rubus.regress.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// Finds and runs PostgreSQL's programs.
public final class Programs {
    /// Debian and its relatives keep the server's programs off the path, in a directory for each version.
    private static final Path VERSIONED_DIRECTORIES = Path.of("/usr/lib/postgresql");

    private Programs() {}

    /// Looks in `POSTGRES_BIN`, then on the path, then in the newest version's directory.
    public static Optional<Path> find(String name) throws IOException {
        List<Path> directories = new ArrayList<>();
        for (String variable : List.of("POSTGRES_BIN", "PATH")) {
            Stream.of(System.getenv().getOrDefault(variable, "").split(File.pathSeparator))
                    .filter(directory -> !directory.isEmpty())
                    .forEach(directory -> directories.add(Path.of(directory)));
        }
        if (Files.isDirectory(VERSIONED_DIRECTORIES)) {
            try (Stream<Path> versions = Files.list(VERSIONED_DIRECTORIES)) {
                versions.sorted(Comparator.reverseOrder()).forEach(version -> directories.add(version.resolve("bin")));
            }
        }
        return directories.stream()
                .map(directory -> directory.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    public static String require(String name) throws IOException {
        return find(name)
                .orElseThrow(
                        () -> new IOException("could not find " + name + "; install PostgreSQL or set POSTGRES_BIN"))
                .toString();
    }

    /// Runs a command that must succeed, and returns all that it printed.
    public static String run(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            throw new IOException(String.join(" ", command) + " exited with " + status + ":\n" + output);
        }
        return output;
    }
}
