package rubus.regress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.regress.script.Script;
import rubus.server.Rubus;

/// Makes a view of each query in the scripts, and checks that the view, and both forms of its printed definition, give
/// the rows that the query gave.
final class ViewRoundTripTest {
    private static final Pattern WANTED = Pattern.compile(System.getProperty("scripts", "sql/(analysis|queries)/"));
    private static final Pattern QUERY = Pattern.compile("\\(*(SELECT|WITH|VALUES|TABLE)\\b[^;]*;");

    /// A view cannot write, and reads `'now'` only once.
    private static final Pattern UNFIT = Pattern.compile("RETURNING|'now'|current_query");

    @TestFactory
    Stream<DynamicTest> queriesOfScripts() throws IOException {
        List<Path> files = Script.find(Servers.RESOURCES.resolve("sql"));
        Rubus server = Servers.start(1);
        return files.stream()
                .filter(file -> WANTED.matcher(file.toString()).find())
                .map(file -> dynamicTest(
                        Servers.RESOURCES.relativize(file).toString(), () -> check(Script.read(file), server)))
                .onClose(server::close);
    }

    private static void check(Script script, Rubus server) throws IOException, SQLException {
        List<String> faults = new ArrayList<>();
        Connection connection = Servers.endpoint(server).connect();
        BaseConnection driver = connection.unwrap(BaseConnection.class);
        try (Client client = new Client(connection)) {
            client.query("CREATE SCHEMA " + script.schema() + "; SET search_path = " + script.schema());
            for (Script.Step step : script.steps().stream()
                    .filter(each -> each.session().isEmpty() && !each.waits())
                    .toList()) {
                List<Reply> replies =
                        step.sql().startsWith("COPY") && step.sql().contains(" STD")
                                ? client.copy(step.sql(), step.copyData())
                                : client.execute(step.sql());
                boolean isIdle = driver.getTransactionState() == TransactionState.IDLE;
                if (isIdle
                        && QUERY.matcher(step.sql()).matches()
                        && !UNFIT.matcher(step.sql()).find()
                        && replies.getFirst() instanceof Reply.Rows rows) {
                    checkQuery(step.sql(), rows, client, faults);
                }
            }
        }
        assertThat(faults).withFailMessage(() -> String.join("\n\n", faults)).isEmpty();
    }

    private static void checkQuery(String query, Reply.Rows rows, Client client, List<String> faults) {
        String names =
                IntStream.range(0, rows.columns().size()).mapToObj(i -> "c" + i).collect(joining(", "));
        if (client.execute("CREATE VIEW public.probe " + (names.isEmpty() ? "" : "(" + names + ")") + " AS " + query)
                        .getLast()
                instanceof Reply.Failure failure) {
            if (!failure.message().contains("pseudo-type") && !failure.message().contains("data-modifying")) {
                faults.add(query + "\nmakes no view: " + failure.message());
            }
            return;
        }
        List<String> forms = new ArrayList<>(
                client.query("SELECT pg_get_viewdef('public.probe'), pg_get_viewdef('public.probe', true)")
                        .getFirst());
        forms.add("TABLE public.probe");
        String expected = answer(List.of(rows));
        for (String form : forms) {
            String actual = answer(client.execute(form));
            // A query that does not repeat its own answer proves nothing.
            if (!actual.equals(expected) && answer(client.execute(query)).equals(expected)) {
                faults.add(query + "\ngave " + expected + " but\n" + form + "\ngave " + actual);
                break;
            }
        }
        client.query("DROP VIEW public.probe");
    }

    private static String answer(List<Reply> replies) {
        return replies.getFirst() instanceof Reply.Rows rows
                ? rows.columns().stream().map(Reply.Column::typeOid).toList() + " " + rows.values()
                : replies.toString();
    }
}
