package rubus.regress.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// The queries of the analytics benchmark, all on the tables of TPC-H.
enum Workbook {
    /// The 22 of TPC-H, as the data generator's library has them.
    TPCH,
    /// Thirty of other shapes.
    SHAPES;

    private static final int TPCH_QUERIES = 22;

    /// @param preparation statements to run once, untimed, before it
    record Query(String name, List<String> preparation, String sql) {
        void prepare(Connection connection) throws SQLException {
            Benchmark.execute(connection, preparation);
        }
    }

    List<Query> queries() throws IOException {
        List<Query> queries = new ArrayList<>();
        if (this == SHAPES) {
            for (String text : read(Workbook.class, "shapes.sql").split("\n\n", -1)) {
                queries.add(parse(text.substring("-- ".length(), text.indexOf('\n')), text));
            }
        } else {
            for (int number = 1; number <= TPCH_QUERIES; number++) {
                queries.add(parse("Q" + number, read(TpchTable.class, "queries/q" + number + ".sql")));
            }
        }
        return queries;
    }

    private static Query parse(String name, String text) {
        List<String> statements =
                List.of(text.replaceAll("(?m)^--.*", "").strip().split(";\\s*", 0));
        return new Query(name, statements.subList(0, statements.size() - 1), statements.getLast());
    }

    private static String read(Class<?> owner, String resource) throws IOException {
        try (InputStream stream = requireNonNull(owner.getResourceAsStream(resource))) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }
}
