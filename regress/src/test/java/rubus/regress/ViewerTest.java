package rubus.regress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import rubus.regress.client.Client;
import rubus.regress.process.Programs;
import rubus.server.Rubus;

/// The storage viewer, as a browser and as a stranger see it.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class ViewerTest {
    private Rubus server;
    private Client client;

    @BeforeAll
    void createTables() throws SQLException {
        server = Rubus.builder().setting("fsync", "off").viewer(0).start();
        client = Servers.connect(server);
        client.query("""
                CREATE TABLE "<b>rows" AS SELECT 1 AS id, '<i>text' AS body;
                CREATE TABLE columns USING ao_column AS SELECT generate_series(1, 10000) AS n;
                CREATE TABLE groups USING pax WITH (minmax_columns = n) AS SELECT generate_series(1, 300000) AS n""");
        client.query("UPDATE \"<b>rows\" SET id = 1; DELETE FROM columns WHERE n <= 1234");
    }

    @AfterAll
    void stop() {
        client.close();
        server.close();
    }

    @Test
    void drawsEachKindOfTableAndKeepsTextAsText(@TempDir Path profile) throws IOException {
        assertThat(render(profile, "table=" + oid("\"<b>rows\"")))
                .contains("public.&lt;b&gt;rows", "1, &lt;i&gt;text", "1 → 2", "HOT_UPDATED")
                .doesNotContain("<b>", "<i>text");
        assertThat(render(profile, "table=" + oid("columns"))).contains("Blocks 1 to 2.", "8,181 rows, 1,234 hidden");
        assertThat(render(profile, "table=" + oid("groups") + "&where=n>200000"))
                .contains("1 of the 3 groups");
        long xid = client.queryLong("BEGIN; SELECT txid_current()");
        assertThat(render(profile, "table=snapshots")).contains("the horizon is " + xid);
        client.query("ROLLBACK");
    }

    @Test
    void answersOnlyItsSecretAddressAndRunsOnlyItsOwnQueries() throws IOException {
        URI root = URI.create(server.viewerUrl());
        for (String path : List.of("/", "/query/tables", "/" + "0".repeat(32) + "/")) {
            assertThat(((HttpURLConnection) root.resolve(path).toURL().openConnection()).getResponseCode())
                    .isEqualTo(404);
        }
        assertThat(get("query/SELECT")).contains("no such query");
        for (String predicate : List.of("true; DROP TABLE columns", "n = (SELECT 1)", "pg_terminate_backend(1)")) {
            assertThat(get("query/pax-groups?p=" + oid("groups") + "&p=" + URLEncoder.encode(predicate, UTF_8)
                            + "&p=0&p=1&p=n"))
                    .startsWith("{\"error\"");
        }
    }

    private long oid(String table) {
        return client.queryLong("SELECT '" + table + "'::regclass::oid");
    }

    private String get(String path) throws IOException {
        try (InputStream body = URI.create(server.viewerUrl() + path).toURL().openStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    /// Chromium's sandbox does not work for root, and the page is our own.
    private String render(Path profile, String view) throws IOException {
        Optional<Path> browser = Programs.find("chromium");
        assumeTrue(browser.isPresent(), "Chromium is not installed");
        return Programs.run(
                List.of(
                        browser.get().toString(),
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-background-networking",
                        "--user-data-dir=" + profile,
                        "--virtual-time-budget=20000",
                        "--dump-dom",
                        server.viewerUrl() + "#" + view),
                Map.of());
    }
}
