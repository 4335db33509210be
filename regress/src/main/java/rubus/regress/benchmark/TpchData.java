package rubus.regress.benchmark;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/// The tables of TPC-H as files of delimited text, and their loading.
record TpchData(Path directory) {
    /// What makes PostgreSQL quick on these queries: the primary keys, the foreign keys and the dates.
    static final List<String> INDEXES = Stream.of(
                    "region (r_regionkey)",
                    "nation (n_nationkey)",
                    "part (p_partkey)",
                    "supplier (s_suppkey)",
                    "customer (c_custkey)",
                    "orders (o_orderkey)",
                    "partsupp (ps_partkey, ps_suppkey)",
                    "lineitem (l_orderkey, l_linenumber)",
                    "supplier (s_nationkey)",
                    "customer (c_nationkey)",
                    "partsupp (ps_suppkey)",
                    "orders (o_custkey)",
                    "orders (o_orderdate)",
                    "lineitem (l_partkey, l_suppkey)",
                    "lineitem (l_suppkey)",
                    "lineitem (l_shipdate)")
            .map(columns -> "CREATE INDEX ON " + columns)
            .toList();

    /// Writes the files that are not there yet.
    void generate(double scale) throws IOException {
        for (TpchTable<?> table : TpchTable.getTables()) {
            if (Files.exists(file(table))) {
                continue;
            }
            try (Writer out = Files.newBufferedWriter(file(table))) {
                for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
                    String line = row.toLine();
                    // The generator also ends a line with the delimiter.
                    out.append(line, 0, line.length() - 1).append('\n');
                }
            }
        }
    }

    /// Creates the tables with a suffix such as `USING pax`, and fills them by COPY.
    void load(Connection connection, String suffix) throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                String name = table.getTableName();
                String columns = table.getColumns().stream()
                        .map(column -> column.getColumnName() + " " + typeName(column.getType()))
                        .collect(joining(", "));
                statement.execute("CREATE TABLE " + name + " (" + columns + ") " + suffix);
                if (connection instanceof PGConnection server) {
                    try (InputStream rows = Files.newInputStream(file(table))) {
                        server.getCopyAPI().copyIn("COPY " + name + " FROM STDIN (DELIMITER '|')", rows);
                    }
                } else {
                    String path = file(table).toString().replace("'", "''");
                    statement.execute("COPY " + name + " FROM '" + path + "' (DELIMITER '|', HEADER false)");
                }
            }
        }
    }

    private Path file(TpchTable<?> table) {
        return directory.resolve(table.getTableName() + ".tbl");
    }

    private static String typeName(TpchColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "integer";
            case DATE -> "date";
            case DOUBLE -> "numeric(15, 2)";
            case VARCHAR -> "varchar(" + type.getPrecision().orElseThrow() + ")";
        };
    }
}
