package rubus.regress.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The statements of a script, which runs in a schema of its own.
///
/// | line                   | meaning                                                                    |
/// |------------------------|----------------------------------------------------------------------------|
/// | `SQL;`                 | one simple query, up to the line that ends in a semicolon outside `$$`     |
/// | `name> SQL;`           | the same, on the connection of that name                                   |
/// | `(waits)`              | the query above blocks on a lock; the script goes on once it is seen to    |
/// | `name> (resumes)`      | the answer to the query that this connection left waiting                  |
/// | data lines, then `\.`  | the input of the `COPY ... FROM STDIN;` above                              |
/// | `-- text`              | a comment                                                                  |
public record Script(Path file, List<Step> steps) {
    static final String WAITS = "(waits)";
    static final String RESUMES = "(resumes)";

    private static final String EXTENSION = ".sql";
    private static final Pattern PREFIX = Pattern.compile("^([a-z]+)> ");

    /// One query.
    ///
    /// @param session the connection's name, or empty
    public record Step(
            String session,
            String sql,
            boolean waits,
            @Nullable String copyData) {
        /// The query as the script has it.
        public String text() {
            return session.isEmpty() ? sql : session + "> " + sql;
        }
    }

    /// The scripts in or under a directory, or the one that is given.
    public static List<Path> find(Path path) throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            return files.filter(file -> file.toString().endsWith(EXTENSION))
                    .sorted()
                    .toList();
        }
    }

    public static Script read(Path file) throws IOException {
        Deque<String> lines = new ArrayDeque<>(Files.readAllLines(file));
        List<Step> steps = new ArrayList<>();
        while (!lines.isEmpty()) {
            String line = lines.pop();
            if (!line.isBlank() && !line.startsWith("--")) {
                steps.add(readStep(line, lines));
            }
        }
        return new Script(file, steps);
    }

    public Path recording() {
        return file.resolveSibling(file.getFileName() + ".out");
    }

    public String schema() {
        return "test_" + file.getFileName().toString().replace(EXTENSION, "").replace('-', '_');
    }

    private static Step readStep(String firstLine, Deque<String> lines) {
        Matcher prefix = PREFIX.matcher(firstLine);
        String session = prefix.find() ? prefix.group(1) : "";
        String sql = prefix.replaceFirst("");
        while ((!sql.endsWith(";") || isWithinBody(sql)) && !sql.equals(RESUMES)) {
            sql += "\n" + lines.pop();
        }
        boolean waits = WAITS.equals(lines.peek());
        if (waits) {
            lines.pop();
        }
        return new Step(session, sql, waits, sql.contains("FROM STDIN") ? readCopyData(lines) : null);
    }

    private static String readCopyData(Deque<String> lines) {
        StringBuilder data = new StringBuilder();
        for (String line = lines.pop(); !line.equals("\\."); line = lines.pop()) {
            data.append(line).append('\n');
        }
        return data.toString();
    }

    private static boolean isWithinBody(String sql) {
        return sql.replaceAll("(?s)(\\$\\w*\\$).*?\\1", "").contains("$$");
    }
}
