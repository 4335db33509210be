package rubus.regress.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import rubus.regress.client.Reply;

/// Compares a statement's answer with the lines under it: any messages, then a tag, a table, an error or nothing.
final class Expectation {
    private static final Pattern MESSAGE = Pattern.compile("(INFO|NOTICE|WARNING):  .*");
    private static final String ERROR = "ERROR:  ";

    private Expectation() {}

    static Optional<Captures> match(List<String> expected, List<Reply> replies, Captures captures) {
        List<String> messages =
                expected.stream().takeWhile(MESSAGE.asMatchPredicate()).toList();
        List<String> result = expected.subList(messages.size(), expected.size());
        return ExpectedTable.findLines(messages, messageLines(replies), captures)
                .flatMap(next -> matchResult(result, replies, next));
    }

    /// The answer, in roughly the form of an expectation.
    static String describe(List<Reply> replies) {
        List<String> lines = new ArrayList<>(messageLines(replies));
        for (Reply reply : replies) {
            switch (reply) {
                case Reply.Rows rows -> {
                    lines.add(String.join(" | ", names(rows)));
                    cells(rows).forEach(row -> lines.add(String.join(" | ", row)));
                }
                case Reply.Tag tag -> lines.add(tag.text());
                case Reply.Failure failure -> lines.add(ERROR + failure.state() + " " + failure.message());
                case Reply.Notice _, Reply.CopyData _ -> {}
            }
        }
        return String.join("\n", lines);
    }

    private static Optional<Captures> matchResult(List<String> expected, List<Reply> replies, Captures captures) {
        Optional<Reply.Failure> failure = last(Reply.Failure.class, replies);
        if (!expected.isEmpty() && expected.getFirst().startsWith(ERROR)) {
            List<String> states =
                    List.of(expected.getFirst().substring(ERROR.length()).split(" or "));
            return failure.filter(error -> states.contains(error.state())).map(_ -> captures);
        }
        if (failure.isPresent()) {
            return Optional.empty();
        }
        if (expected.isEmpty()) {
            return Optional.of(captures);
        }
        if (ExpectedTable.isFooter(expected.getLast())) {
            return last(Reply.Rows.class, replies)
                    .flatMap(rows -> ExpectedTable.parse(expected).match(names(rows), cells(rows), captures));
        }
        return last(Reply.Tag.class, replies).flatMap(tag -> captures.matchAll(expected, List.of(tag.text())));
    }

    private static List<String> messageLines(List<Reply> replies) {
        List<String> lines = new ArrayList<>();
        for (Reply reply : replies) {
            if (reply instanceof Reply.Notice notice) {
                String text = notice.message() + "\n" + Objects.requireNonNullElse(notice.detail(), "");
                text.lines().forEach(line -> lines.add(notice.severity() + ":  " + line));
            }
        }
        return lines;
    }

    private static List<String> names(Reply.Rows rows) {
        return rows.columns().stream().map(Reply.Column::name).toList();
    }

    private static List<List<String>> cells(Reply.Rows rows) {
        return rows.values().stream()
                .map(row -> row.stream()
                        .map(value -> Objects.requireNonNullElse(value, ""))
                        .toList())
                .toList();
    }

    private static <T extends Reply> Optional<T> last(Class<T> kind, List<Reply> replies) {
        return replies.reversed().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst();
    }
}
