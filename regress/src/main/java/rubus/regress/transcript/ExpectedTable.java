package rubus.regress.transcript;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Rows that a step must give, written as psql prints them, with a footer that says how their order matters.
///
/// @param rank for each row, a number that it shares with the rows that it may change places with
/// @param amongOthers whether other rows may come before, between and after these
record ExpectedTable(List<String> columns, List<List<String>> rows, List<Integer> rank, boolean amongOthers) {
    private static final Pattern FOOTER =
            Pattern.compile("\\((\\d+) rows?(?:, (in order|among others)|, in order of (.+))?\\)");
    private static final String PLAN = "QUERY PLAN";

    static boolean isFooter(String line) {
        return FOOTER.matcher(line).matches();
    }

    static ExpectedTable parse(List<String> lines) {
        Matcher footer = FOOTER.matcher(lines.getLast());
        List<String> columns = cells(lines.getFirst());
        List<List<String>> rows = lines.subList(2, lines.size() - 1).stream()
                .map(line -> columns.equals(List.of(PLAN)) ? List.of(line.substring(1)) : cells(line))
                .toList();
        if (!footer.matches() || Integer.parseInt(footer.group(1)) != rows.size()) {
            throw new IllegalArgumentException(
                    "the footer " + lines.getLast() + " does not fit " + rows.size() + " rows");
        }
        List<String> keys =
                footer.group(3) == null ? List.of() : List.of(footer.group(3).split(", "));
        List<Integer> rank = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            boolean tied =
                    row > 0 && footer.group(2) == null && haveSameKey(rows.get(row - 1), rows.get(row), columns, keys);
            rank.add(tied ? rank.getLast() : row);
        }
        return new ExpectedTable(columns, rows, rank, "among others".equals(footer.group(2)));
    }

    /// Lines that must appear in order among others, as a table of one column.
    static Optional<Captures> findLines(List<String> expected, List<String> actual, Captures captures) {
        return new ExpectedTable(List.of(), expected.stream().map(List::of).toList(), List.of(), true)
                .match(List.of(), actual.stream().map(List::of).toList(), captures);
    }

    Optional<Captures> match(List<String> actualColumns, List<List<String>> actualRows, Captures captures) {
        if (!amongOthers && actualRows.size() != rows.size()) {
            return Optional.empty();
        }
        return captures.matchAll(columns, actualColumns).flatMap(next -> place(0, actualRows, new BitSet(), next));
    }

    /// Finds places for the rows from `row` on. A capture can make one choice rule out another, hence the backtracking.
    private Optional<Captures> place(int row, List<List<String>> actual, BitSet taken, Captures captures) {
        if (row == rows.size()) {
            return Optional.of(captures);
        }
        Set<List<String>> tried = new HashSet<>();
        for (int at = 0; at < actual.size(); at++) {
            boolean allowed = amongOthers
                    ? at >= taken.length()
                    : !taken.get(at) && rank.get(at).equals(rank.get(row));
            if (allowed && tried.add(actual.get(at))) {
                taken.set(at);
                Optional<Captures> result = captures.matchAll(rows.get(row), actual.get(at))
                        .flatMap(next -> place(row + 1, actual, taken, next));
                taken.clear(at);
                if (result.isPresent()) {
                    return result;
                }
            }
        }
        return Optional.empty();
    }

    private static boolean haveSameKey(List<String> one, List<String> other, List<String> columns, List<String> keys) {
        return keys.stream()
                .map(columns::indexOf)
                .allMatch(column -> one.get(column).equals(other.get(column)));
    }

    private static List<String> cells(String line) {
        return Stream.of(line.split("\\|", -1)).map(String::strip).toList();
    }
}
