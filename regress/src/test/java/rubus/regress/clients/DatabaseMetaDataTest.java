package rubus.regress.clients;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import rubus.regress.client.Endpoint;

/// Checks that pgjdbc finds the same objects in Rubus as in PostgreSQL.
@ExtendWith(Twins.Shared.class)
final class DatabaseMetaDataTest {
    /// The columns that hold OIDs or the planner's figures.
    private static final Set<String> UNEQUAL = Set.of("SPECIFIC_NAME", "CARDINALITY", "PAGES");

    @FunctionalInterface
    private interface Call {
        ResultSet on(DatabaseMetaData database) throws SQLException;
    }

    @TestFactory
    Stream<DynamicTest> lists(Twins twins) {
        Map<String, Call> calls = new LinkedHashMap<>();
        calls.put("schemas", database -> database.getSchemas("postgres", "arch%"));
        calls.put("tables", database -> database.getTables(null, "public", "%", null));
        calls.put("partitions", database -> database.getTables(null, "archive", "%", null));
        calls.put("columns", database -> database.getColumns(null, "public", "%", "%"));
        calls.put("primary keys", database -> database.getPrimaryKeys(null, "archive", "events"));
        calls.put("imported keys", database -> database.getImportedKeys(null, "public", "orders"));
        calls.put("exported keys", database -> database.getExportedKeys(null, "public", "customers"));
        calls.put(
                "cross reference",
                database -> database.getCrossReference(null, null, "customers", null, null, "orders"));
        calls.put("indexes", database -> database.getIndexInfo(null, "public", "customers", false, true));
        calls.put("row identifier", database -> database.getBestRowIdentifier(null, "public", "orders", 0, true));
        calls.put("version columns", database -> database.getVersionColumns(null, "public", "orders"));
        calls.put("functions", database -> database.getFunctions(null, "public", "%"));
        calls.put("function columns", database -> database.getFunctionColumns(null, "public", "%", "%"));
        calls.put("procedures", database -> database.getProcedures(null, "public", "%"));
        calls.put("procedure columns", database -> database.getProcedureColumns(null, "public", "%", "%"));
        calls.put("types", database -> database.getUDTs(null, "public", "%", null));
        calls.put("table privileges", database -> database.getTablePrivileges(null, "public", "%"));
        calls.put("column privileges", database -> database.getColumnPrivileges(null, "public", "customers", "%"));
        return calls.entrySet().stream()
                .map(call -> twins.agreeOn(call.getKey(), server -> rows(server, call.getValue())));
    }

    @TestFactory
    Stream<DynamicTest> describesTheServer(Twins twins) {
        return Stream.of(
                twins.agreeOn("limits", server -> {
                    try (Connection connection = server.connect()) {
                        DatabaseMetaData database = connection.getMetaData();
                        return List.of(
                                        database.getDatabaseMajorVersion(),
                                        database.getMaxColumnsInIndex(),
                                        database.getMaxTableNameLength(),
                                        database.getDefaultTransactionIsolation(),
                                        Set.of(database.getSQLKeywords().split(","))
                                                .size())
                                .toString();
                    }
                }),
                twins.agreeOn(
                        "type information",
                        server -> rows(server, DatabaseMetaData::getTypeInfo)
                                .lines()
                                .filter(row -> row.matches(
                                        "_?(int[248]|text|numeric|timestamptz|uuid|jsonb|state|amount)\\|.*"))
                                .sorted()
                                .collect(joining("\n"))),
                twins.agreeOn("result columns", DatabaseMetaDataTest::resultColumns));
    }

    private static String rows(Endpoint server, Call call) throws SQLException {
        StringBuilder text = new StringBuilder();
        try (Connection connection = server.connect();
                ResultSet rows = call.on(connection.getMetaData())) {
            while (rows.next()) {
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    text.append(
                                    UNEQUAL.contains(rows.getMetaData()
                                                    .getColumnName(i)
                                                    .toUpperCase(Locale.ROOT))
                                            ? ""
                                            : rows.getString(i))
                            .append('|');
                }
                text.append('\n');
            }
        }
        assertThat(text).isNotEmpty();
        return text.toString();
    }

    private static String resultColumns(Endpoint server) throws SQLException {
        StringBuilder text = new StringBuilder();
        try (Connection connection = server.connect();
                ResultSet rows = connection
                        .createStatement()
                        .executeQuery("SELECT *, 1 + 1 FROM customers c JOIN orders o ON o.customer = c.id")) {
            ResultSetMetaData columns = rows.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                text.append(List.of(
                                columns.getColumnName(i),
                                columns.getTableName(i),
                                columns.getColumnTypeName(i),
                                columns.getPrecision(i),
                                columns.isNullable(i),
                                columns.isAutoIncrement(i)))
                        .append('\n');
            }
        }
        return text.toString();
    }
}
