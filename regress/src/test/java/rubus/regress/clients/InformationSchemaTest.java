package rubus.regress.clients;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.regress.client.Reply;

/// Compares what the system views say about the user's objects with what PostgreSQL's say.
@ExtendWith(Twins.Shared.class)
final class InformationSchemaTest {
    /// Rubus has fewer collations, and PostgreSQL keeps `transforms` from ordinary users.
    private static final String VIEWS = """
            SELECT table_schema || '.' || table_name FROM information_schema.views
            WHERE table_schema = 'information_schema' AND table_name !~ '^(_|collation|character_sets|transforms)'
                OR table_name IN ('pg_tables', 'pg_views', 'pg_matviews', 'pg_indexes', 'pg_sequences', 'pg_rules')
            ORDER BY 1""";

    private static final Set<String> USERS_NAMES = Set.of("public", "archive", "auditors");

    @TestFactory
    Stream<DynamicTest> views(Twins twins) throws SQLException {
        try (Client client = new Client(twins.postgres().connect())) {
            return client.query(VIEWS).stream()
                    .map(List::getFirst)
                    .map(view -> twins.agreeOn(view, server -> rows(server, view)));
        }
    }

    /// The columns, and the rows that name something of the user's, for a superuser and for another. OIDs inside names
    /// differ.
    private static String rows(Endpoint server, String view) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Client client = new Client(server.connect())) {
            for (String role : List.of("postgres", "clerk")) {
                client.query("SET ROLE " + role);
                Reply reply = client.execute("TABLE " + view).getFirst();
                assertThat(reply).isInstanceOf(Reply.Rows.class);
                Reply.Rows rows = (Reply.Rows) reply;
                lines.add(rows.columns().stream()
                        .map(column -> column.name() + " " + column.typeOid())
                        .collect(joining(", ")));
                rows.values().stream()
                        .filter(row -> USERS_NAMES.stream().anyMatch(row::contains))
                        .map(row -> role + row.toString().replaceAll("\\d{4,}_|_\\d{5,}", "#"))
                        .sorted()
                        .forEach(lines::add);
            }
        }
        return String.join("\n", lines);
    }
}
