package rubus.regress.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import rubus.regress.Servers;
import rubus.regress.client.Endpoint;
import rubus.server.Rubus;

/// Moves databases between Rubus and PostgreSQL with the stock pg_dump and pg_restore.
@ExtendWith(Twins.Shared.class)
final class DumpTest {
    private static final String PHYSICAL_DESIGN = """
            SELECT c.relname, m.amname, c.reloptions, p.policytype, p.distkey,
                ARRAY(SELECT e.attnum || ' ' || e.attoptions::text FROM pg_attribute_encoding e WHERE e.attrelid = c.oid ORDER BY 1)
            FROM pg_class c JOIN pg_am m ON m.oid = c.relam JOIN gp_distribution_policy p ON p.localoid = c.oid
            WHERE c.relnamespace = 'public'::regnamespace ORDER BY 1""";

    private @TempDir Path directory;

    @Test
    void bothServersDumpTheSame(Twins twins) throws IOException {
        Twins.assertSameLines(dump(twins.rubus(), Endpoint.DATABASE), dump(twins.postgres(), Endpoint.DATABASE));
    }

    @Test
    void restoresPostgresIntoRubus(Twins twins) throws IOException {
        copyAsScript(twins.postgres(), twins.rubus());
        Twins.assertSameLines(dump(twins.rubus(), "copied"), original(twins));
    }

    @Test
    void restoresRubusIntoPostgres(Twins twins) throws IOException {
        copyAsScript(twins.rubus(), twins.postgres());
        Twins.assertSameLines(dump(twins.postgres(), "copied"), original(twins));
    }

    @Test
    void dumpsAndRestoresInParallel(Twins twins) throws IOException {
        String archive = directory.resolve("archive").toString();
        Tools.run(twins.rubus(), "pg_dump", "--format=directory", "--jobs=2", "--file", archive);
        Tools.run(twins.rubus(), "createdb", "parallel");
        Tools.run(twins.rubus(), "pg_restore", "--jobs=2", "--dbname=parallel", archive);
        // On any server, pg_restore fails to clean out the keys of partitions.
        Tools.run(
                twins.rubus(),
                "pg_restore",
                "--clean",
                "--schema=public",
                "--single-transaction",
                "--dbname=parallel",
                archive);
        Twins.assertSameLines(dump(twins.rubus(), "parallel"), original(twins));
        Tools.run(twins.rubus(), "vacuumdb", "--analyze", "parallel");
        Tools.run(twins.rubus(), "dropdb", "parallel");
    }

    @Test
    void dumpsRolesAsPostgresDoes(Twins twins) throws IOException {
        Twins.assertSameLines(roles(twins.rubus()), roles(twins.postgres()));
    }

    @Test
    void keepsThePhysicalDesignFromRubusToRubus() throws IOException {
        try (Rubus source = Servers.start(3);
                Rubus target = Servers.start(3)) {
            Endpoint from = Servers.endpoint(source);
            Endpoint to = Servers.endpoint(target);
            Tools.runFile(from, Endpoint.DATABASE, Twins.RESOURCES.resolve("kinds.psql"));
            copyAsScript(from, to);
            assertThat(Tools.psql(to, "copied", PHYSICAL_DESIGN))
                    .contains("ao_row", "ao_column", "pax", "rle_type", "minmax_columns")
                    .isEqualTo(Tools.psql(from, Endpoint.DATABASE, PHYSICAL_DESIGN));
            String placement = "SELECT gp_segment_id, * FROM by_column ORDER BY id";
            assertThat(Tools.psql(to, "copied", placement)).isEqualTo(Tools.psql(from, Endpoint.DATABASE, placement));
            assertThat(dump(to, "copied").lines())
                    .containsExactlyInAnyOrderElementsOf(
                            dump(from, Endpoint.DATABASE).lines().toList());
        }
    }

    private void copyAsScript(Endpoint from, Endpoint to) throws IOException {
        Path script = directory.resolve("dump.sql");
        Tools.run(from, "pg_dump", "--file", script.toString());
        Tools.run(to, "createdb", "--template=template0", "copied");
        Tools.runFile(to, "copied", script);
    }

    private static String original(Twins twins) throws IOException {
        return dump(twins.postgres(), Endpoint.DATABASE);
    }

    private static String dump(Endpoint server, String database) throws IOException {
        return comparable(Tools.run(server, "pg_dump", database));
    }

    private static String roles(Endpoint server) throws IOException {
        return comparable(Tools.run(server, "pg_dumpall", "--globals-only", "--no-role-passwords"));
    }

    /// Without the server's version and the dump's random key.
    private static String comparable(String dump) {
        return dump.replaceAll("(?m)^(-- Dumped from|\\\\(un)?restrict) .*", "");
    }
}
