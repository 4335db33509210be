package rubus.server;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.server.Sql.run;
import static rubus.server.Sql.sqlStateOf;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What only a new connection shows of databases and roles.
final class DatabasesTest {
    private static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aCopyHasAllOfItsTemplateAndThenGoesItsOwnWay(int segments, @TempDir Path directory) throws Exception {
        Rubus.Builder builder =
                Rubus.builder().dataDirectory(directory).segments(segments).setting("fsync", "off");
        try (Rubus server = builder.start()) {
            try (Connection template = DriverManager.getConnection(server.createDatabase("original", "template0"))) {
                for (String kind : KINDS) {
                    run(template, "CREATE TABLE " + kind + " (id serial PRIMARY KEY, body text) USING " + kind);
                    run(
                            template,
                            "INSERT INTO " + kind
                                    + " (body) SELECT repeat(md5(n::text), 3) FROM generate_series(1, 9000) n");
                    run(template, "DELETE FROM " + kind + " WHERE id % 3 = 0");
                    run(template, "VACUUM " + kind);
                    run(template, "DELETE FROM " + kind + " WHERE id = 1");
                }
            }
            try (Connection copy = DriverManager.getConnection(server.createDatabase("a copy", "original"))) {
                for (String kind : KINDS) {
                    assertThat(run(copy, "INSERT INTO " + kind + " (body) VALUES ('new') RETURNING id"))
                            .containsExactly("9001");
                }
            }
            assertCounts(server, "original", "5999");
            server.dropDatabase("original");
        }
        try (Rubus server = builder.start()) {
            assertCounts(server, "a copy", "6000");
            server.dropDatabase("a copy");
        }
        try (Stream<Path> files = Files.walk(directory)) {
            assertThat(files.map(file -> directory.relativize(file).toString()))
                    .filteredOn(name -> name.matches(".*base/\\d{5,}.*"))
                    .isEmpty();
        }
    }

    @Test
    void anotherDatabasesSizeCountsItsPaxFiles() throws Exception {
        try (Rubus server = Rubus.builder().start();
                Connection admin = DriverManager.getConnection(server.jdbcUrl());
                Connection other = DriverManager.getConnection(server.createDatabase("other", "template0"))) {
            String size = "SELECT pg_database_size('other')";
            run(other, "CREATE TABLE noise (value float8) USING pax");
            run(other, "CHECKPOINT");
            long empty = Long.parseLong(run(admin, size).getFirst());
            run(other, "INSERT INTO noise SELECT random() FROM generate_series(1, 100000)");
            run(other, "CHECKPOINT");
            assertThat(Long.parseLong(run(admin, size).getFirst()) - empty).isGreaterThan(100_000L * Double.BYTES);
        }
    }

    @Test
    void awkwardNamesAndPasswordsLogIn() throws Exception {
        String longName = "n".repeat(70);
        String almostVerifier = "SCRAM-SHA-256$4096:YWJj$YWJj:YWJj";
        try (Rubus server = Rubus.builder().setting("fsync", "off").start();
                Connection admin = DriverManager.getConnection(server.jdbcUrl())) {
            run(admin, "CREATE DATABASE " + longName);
            run(admin, "CREATE USER " + longName + " PASSWORD '" + almostVerifier + "'");
            String url = server.jdbcUrl().replaceFirst("postgres\\?.*", longName);
            try (Connection user = DriverManager.getConnection(url, longName, almostVerifier)) {
                assertThat(run(user, "SELECT length(current_user || current_database())"))
                        .containsExactly("126");
                // SASLprep drops a soft hyphen, which leaves nothing of this password.
                run(user, "ALTER USER CURRENT_USER PASSWORD U&'\\00AD'");
            }
            assertThat(sqlStateOf(() -> DriverManager.getConnection(url, longName, almostVerifier)))
                    .isEqualTo("28P01");
        }
    }

    @Test
    void loginsObeyWhatRolesAndDatabasesSay() throws Exception {
        try (Rubus server = Rubus.builder().setting("fsync", "off").start();
                Connection admin = DriverManager.getConnection(server.jdbcUrl())) {
            String url = server.createDatabase("shop", "template1").replaceFirst("\\?.*", "");
            run(admin, """
                    CREATE USER ann PASSWORD 'a' CONNECTION LIMIT 1;
                    CREATE USER expired PASSWORD 'a' VALID UNTIL '2001-01-01';
                    CREATE USER stranger PASSWORD 'a';
                    CREATE USER wordless;
                    CREATE ROLE staff PASSWORD 'a';
                    REVOKE CONNECT ON DATABASE shop FROM PUBLIC;
                    GRANT CONNECT ON DATABASE shop TO ann;
                    ALTER DATABASE shop SET work_mem = '2MB';
                    ALTER DATABASE shop SET lock_timeout = '2s';
                    ALTER ROLE ann SET work_mem = '3MB';
                    ALTER ROLE ann IN DATABASE shop SET deadlock_timeout = '4s'""");
            assertThat(Stream.of("expired", "stranger", "wordless", "staff")
                            .map(user -> sqlStateOf(() -> DriverManager.getConnection(url, user, "a"))))
                    .containsExactly("28P01", "42501", "28P01", "28000");
            assertThat(Stream.of("deadlock_timeout=1s", "session_authorization=postgres", "role=postgres")
                            .map(option -> sqlStateOf(() -> DriverManager.getConnection(
                                    server.jdbcUrl().replaceFirst("\\?.*", "?options=-c%20" + option),
                                    "stranger",
                                    "a"))))
                    .containsOnly("42501");
            assertThat(sqlStateOf(() ->
                            DriverManager.getConnection(server.jdbcUrl(0).replaceFirst("\\?.*", ""), "stranger", "a")))
                    .isEqualTo("42501");

            try (Connection ann = DriverManager.getConnection(url, "ann", "a")) {
                assertThat(
                                run(
                                        ann,
                                        "SELECT concat_ws(' ', current_setting('work_mem'), current_setting('lock_timeout'), current_setting('deadlock_timeout'), current_setting('is_superuser'))"))
                        .containsExactly("3MB 2s 4s off");
                assertThat(Stream.of(
                                        "SET SESSION AUTHORIZATION postgres",
                                        "SELECT get_raw_page('pg_authid', 0)",
                                        "SELECT * FROM pg_toast.pg_toast_2619",
                                        "SELECT * FROM pax_get_catalog_rows(0)")
                                .map(statement -> sqlStateOf(() -> run(ann, statement))))
                        .containsOnly("42501");
                assertThat(sqlStateOf(() -> DriverManager.getConnection(url, "ann", "a")))
                        .isEqualTo("53300");

                run(admin, "ALTER DATABASE shop OWNER TO ann");
                run(ann, "CREATE TABLE mine (n int)");
                run(admin, "ALTER DATABASE shop OWNER TO postgres");
                assertThat(sqlStateOf(() -> run(admin, "DROP ROLE ann"))).isEqualTo("2BP01");
                server.dropDatabase("shop");
                assertThat(sqlStateOf(() -> run(ann, "SELECT 1"))).isIn("57P01", "08006");
            }
            run(admin, "DROP ROLE ann");
        }
    }

    private static void assertCounts(Rubus server, String database, String expected) throws SQLException {
        try (Connection connection = DriverManager.getConnection(server.jdbcUrl(database))) {
            for (String kind : KINDS) {
                assertThat(run(connection, "SELECT count(*) FROM " + kind)).containsExactly(expected);
                assertThat(run(connection, "SELECT length(body) FROM " + kind + " WHERE id = 8999"))
                        .containsExactly("96");
            }
        }
    }
}
