package rubus.regress.benchmark;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A query's rows, and how long it took to get all their values.
record Answer(List<List<@Nullable Object>> rows, double millis) {
    /// DuckDB divides and averages in floating point.
    private static final double TOLERANCE = 1e-9;

    static Answer of(Connection connection, String sql) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long started = System.nanoTime();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(width);
                for (int column = 1; column <= width; column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
        }
        return new Answer(rows, Benchmark.millisSince(started));
    }

    /// Fails unless the other has the same rows. Rows that tie in the query's order may come either way round.
    void checkAgainst(Answer other, String name) {
        if (rows.size() != other.rows.size()) {
            throw new IllegalStateException(name + " has " + rows.size() + " rows and not " + other.rows.size());
        }
        List<List<@Nullable Object>> unmatched = new ArrayList<>(other.rows.reversed());
        for (List<@Nullable Object> row : rows) {
            int at = unmatched.size() - 1;
            while (at >= 0 && !agree(row, unmatched.get(at))) {
                at--;
            }
            if (at < 0) {
                throw new IllegalStateException(name + " has " + row + " in place of " + unmatched.getLast());
            }
            unmatched.remove(at);
        }
    }

    private static boolean agree(List<@Nullable Object> row, List<@Nullable Object> other) {
        return IntStream.range(0, row.size())
                .allMatch(i -> (row.get(i) instanceof Number one && other.get(i) instanceof Number another)
                        ? Math.abs(one.doubleValue() - another.doubleValue()) <= TOLERANCE * Math.abs(one.doubleValue())
                        : String.valueOf(row.get(i)).equals(String.valueOf(other.get(i))));
    }
}
