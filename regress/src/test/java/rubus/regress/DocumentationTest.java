package rubus.regress;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.postgresql.core.Parser;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;

/// Runs the examples in the manual, and keeps its list of settings true.
final class DocumentationTest {
    private static final Path ROOT = Path.of("..");

    /// A block of SQL, and any block of text right after it, which is then the rows of its last statement.
    private static final Pattern EXAMPLE =
            Pattern.compile("(?s)```sql\n(?<sql>[^`]*)```(?:\n\n```text\n(?<rows>[^`]*)```)?");

    private static final Pattern EXPECTED_ERROR = Pattern.compile("-- error (\\w{5})\\s*\\z");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)(?<file>[^)#]*)(?:#(?<heading>[^)]+))?\\)");

    /// The defaults that depend on the machine.
    private static final Map<String, String> VARYING_DEFAULTS = Map.of(
            "shared_buffers",
            "heap ÷ 2",
            "chunk_cache_size",
            "heap ÷ 3",
            "maintenance_work_mem",
            "heap ÷ 8",
            "work_mem",
            "heap ÷ 16 or 8",
            "max_parallel_workers_per_gather",
            "cores − 1");

    private static final String SETTINGS_HEADING = """
            # Settings

            This page is generated from the settings' declarations by `DocumentationTest`.

            | Context | Can be set |
            |---|---|
            | `user` | Anywhere: with SET, by a client when it connects, with ALTER ROLE and ALTER DATABASE, and at start |
            | `superuser` | The same, by a superuser |
            | `backend` | By a client when it connects |
            | `postmaster` | At start, with `-c` or in `postgresql.conf` |
            | `internal` | Never |

            | Name | Default | Values | Context | Meaning |
            |---|---|---|---|---|
            """;

    /// Each page's examples run in order, in a database of their own.
    @TestFactory
    Stream<DynamicTest> examplesRun() throws IOException {
        Rubus server = Servers.start(1);
        return pages().stream()
                .map(page -> DynamicTest.dynamicTest(page.toString(), () -> {
                    try (Client client = new Client(DriverManager.getConnection(
                            server.createDatabase(page.getFileName().toString(), "template0")))) {
                        for (MatchResult example : EXAMPLE.matcher(Files.readString(page))
                                .results()
                                .toList()) {
                            check(example, client);
                        }
                    }
                }))
                .onClose(server::close);
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group("file").isEmpty() ? page : page.resolveSibling(link.group("file"));
                assertThat(target).as("a link in %s", page).exists();
                if (link.group("heading") != null) {
                    assertThat(Files.readAllLines(target).stream()
                                    .filter(line -> line.startsWith("#"))
                                    .map(DocumentationTest::anchor))
                            .as("a link in %s", page)
                            .contains(link.group("heading"));
                }
            }
        }
    }

    @Test
    void settingsPageIsCurrent() throws IOException, SQLException {
        Path page = ROOT.resolve("docs/settings.md");
        try (Rubus server = Servers.start(1);
                Client client = Servers.connect(server)) {
            String generated = client.query("""
                    SELECT name, boot_val || coalesce(CASE unit WHEN '8kB' THEN ' × 8 kB' WHEN '32kB' THEN ' × 32 kB' ELSE ' ' || unit END, ''),
                        coalesce(array_to_string(enumvals, ', '), min_val || ' to ' || max_val, vartype), context, short_desc
                    FROM pg_settings ORDER BY lower(name)""").stream()
                    .map(row -> "| `%s` | %s | %s | %s | %s |\n"
                            .formatted(
                                    row.get(0),
                                    VARYING_DEFAULTS.getOrDefault(row.get(0), row.get(1)),
                                    row.get(2),
                                    row.get(3),
                                    row.get(4)))
                    .collect(joining("", SETTINGS_HEADING, ""));
            boolean wasCurrent = Files.exists(page) && Files.readString(page).equals(generated);
            if (!wasCurrent) {
                Files.writeString(page, generated);
            }
            assertThat(wasCurrent)
                    .withFailMessage("%s was out of date and has been rewritten; commit it", page)
                    .isTrue();
        }
    }

    private static void check(MatchResult example, Client client) throws SQLException {
        List<String> statements = Parser.parseJdbcSql(example.group("sql"), true, false, true, false, false).stream()
                .map(query -> query.nativeSql)
                .filter(text -> !text.replaceAll("--.*", "").isBlank())
                .toList();
        statements.subList(0, statements.size() - 1).forEach(client::query);
        Matcher error = EXPECTED_ERROR.matcher(example.group("sql"));
        if (error.find()) {
            assertThat(client.execute(statements.getLast()))
                    .singleElement()
                    .isInstanceOfSatisfying(
                            Reply.Failure.class,
                            failure -> assertThat(failure.state()).isEqualTo(error.group(1)));
            return;
        }
        List<String> rows = client.query(statements.getLast()).stream()
                .map(row -> String.join(" | ", row))
                .toList();
        if (example.group("rows") != null) {
            assertThat(rows).isEqualTo(example.group("rows").lines().toList());
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .strip()
                .replace(' ', '-');
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            files.filter(file -> file.toString().endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }
}
