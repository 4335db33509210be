package rubus.regress.transcript;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A transcript file, parsed.
///
/// @param utilitySegments the segment of each connection that is not to the coordinator
public record Transcript(String title, int segments, Map<String, Integer> utilitySegments, List<Step> steps) {
    private static final Pattern PROMPT = Pattern.compile("(\\w+)> (.*)");
    private static final Pattern DIRECTIVE = Pattern.compile("@(\\w+) *(.*)");

    /// Something to do, and what should come of it.
    ///
    /// @param line where the step begins, counted from 1
    /// @param expected the lines under it
    public record Step(int line, Action action, List<String> expected) {}

    public sealed interface Action {}

    /// @param eventually whether to repeat it until it gives what is expected
    record Query(String connection, String sql, boolean eventually) implements Action {}

    record PsqlCommand(String connection, String command) implements Action {}

    record Resume(String connection) implements Action {}

    record Check(String left, String operator, String right) implements Action {}

    record ListFiles(String glob) implements Action {}

    record Tail(int bytes, String path) implements Action {}

    public static Transcript parse(List<String> text) {
        return new Parser(text).parse();
    }

    private static final class Parser {
        private final List<String> lines;
        private final Map<String, Integer> utilitySegments = new HashMap<>();
        private String title = "";
        private int segments = 1;
        private boolean eventually;
        private int next;

        Parser(List<String> lines) {
            this.lines = lines;
        }

        Transcript parse() {
            List<Step> steps = new ArrayList<>();
            while (next < lines.size()) {
                int number = next + 1;
                Action action = action(lines.get(next++));
                if (action != null) {
                    steps.add(new Step(number, action, expectedLines()));
                }
            }
            return new Transcript(title, segments, utilitySegments, steps);
        }

        private @Nullable Action action(String line) {
            Matcher prompt = PROMPT.matcher(line);
            Matcher directive = DIRECTIVE.matcher(line);
            if (prompt.matches()) {
                return command(prompt.group(1), prompt.group(2));
            }
            if (directive.matches()) {
                return directive(directive.group(1), List.of(directive.group(2).split(" +")));
            }
            if (!isGap(line)) {
                throw new IllegalArgumentException("line " + next + " belongs to no step: " + line);
            }
            return null;
        }

        private Action command(String connection, String firstLine) {
            if (firstLine.equals("(resumes)")) {
                return new Resume(connection);
            }
            if (firstLine.startsWith("\\")) {
                return new PsqlCommand(connection, firstLine);
            }
            String sql = firstLine;
            while (!sql.stripTrailing().endsWith(";")) {
                sql += "\n" + lines.get(next++);
            }
            Query query = new Query(connection, sql, eventually);
            eventually = false;
            return query;
        }

        private @Nullable Action directive(String name, List<String> words) {
            switch (name) {
                case "check" -> {
                    return new Check(words.get(0), words.get(1), words.get(2));
                }
                case "ls" -> {
                    return new ListFiles(words.get(0));
                }
                case "tail" -> {
                    return new Tail(Integer.parseInt(words.get(0)), words.get(1));
                }
                case "section" -> title = String.join(" ", words);
                case "segments" -> segments = Integer.parseInt(words.get(0));
                case "eventually" -> eventually = true;
                case "connect" -> {
                    if (words.get(1).equals("segment")) {
                        utilitySegments.put(words.get(0), Integer.parseInt(words.get(2)));
                    }
                }
                default -> throw new IllegalArgumentException("line " + next + " has the unknown directive @" + name);
            }
            return null;
        }

        private List<String> expectedLines() {
            int first = next;
            while (next < lines.size() && !endsExpectation(lines.get(next))) {
                next++;
            }
            return lines.subList(first, next);
        }

        private static boolean endsExpectation(String line) {
            return isGap(line)
                    || PROMPT.matcher(line).matches()
                    || DIRECTIVE.matcher(line).matches();
        }

        private static boolean isGap(String line) {
            return line.isBlank() || line.startsWith("#");
        }
    }
}
