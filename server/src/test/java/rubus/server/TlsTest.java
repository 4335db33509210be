package rubus.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.server.Sql.run;
import static rubus.server.Sql.sqlStateOf;

import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.ConnectionSettings;
import rubus.catalog.setting.ServerSettings;
import rubus.server.tls.TlsFiles;

final class TlsTest {
    @TempDir
    private Path directory;

    @Test
    void aGeneratedCertificateIsKeptAndCanBeVerified() throws Exception {
        Rubus.Builder builder = Rubus.builder().dataDirectory(directory).setting("ssl_required", "always");
        builder.start().close();
        Path trusted = Files.copy(directory.resolve("server.crt"), directory.resolve("trusted.crt"));
        assertThat(Files.getPosixFilePermissions(directory.resolve("server.key")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        try (Rubus server = builder.start();
                Connection connection = DriverManager.getConnection(
                        server.jdbcUrl() + "&sslmode=verify-full&channelBinding=require&sslrootcert=" + trusted)) {
            assertThat(run(connection, "SELECT version FROM pg_stat_ssl WHERE ssl"))
                    .containsExactly("TLSv1.3");
            String large = "x".repeat(3_000_000);
            assertThat(run(connection, "SELECT '" + large + "'").getFirst()).isEqualTo(large);
            assertThat(sqlStateOf(() -> DriverManager.getConnection(server.jdbcUrl() + "&sslmode=disable")))
                    .isEqualTo("28000");
        }
    }

    @Test
    void onlyAServerThatOthersCanReachTurnsItOn() {
        ServerSettings defaults = ServerSettings.defaults(List.of());
        ServerSettings reachable = defaults.with("listen_addresses", "*", Assignment.Source.FILE);
        assertThat(TlsSettings.resolve(defaults).get(ConnectionSettings.SSL)).isFalse();
        assertThat(TlsSettings.resolve(reachable).get(ConnectionSettings.SSL)).isTrue();
        assertThatThrownBy(() -> TlsSettings.resolve(reachable.with("ssl", "off", Assignment.Source.FILE)))
                .hasMessageContaining("ssl_required");
        assertThat(Stream.of("127.0.0.1", "::1", "192.0.2.1")
                        .map(address -> TlsSettings.isRequiredOf(
                                InetAddress.ofLiteral(address), defaults.get(ConnectionSettings.SSL_REQUIRED))))
                .containsExactly(false, false, true);
    }

    @Test
    void theOperatorsFilesMustBelongTogether() throws Exception {
        for (String name : List.of("one", "other")) {
            new TlsFiles(directory.resolve(name + ".crt"), directory.resolve(name + ".key"))
                    .generate(List.of("localhost"));
        }
        Rubus.Builder builder = Rubus.builder().setting("ssl_cert_file", directory + "/one.crt");
        assertThatThrownBy(builder::start).hasMessageContaining("there is no file");
        assertThatThrownBy(builder.setting("ssl_key_file", directory + "/other.key")::start)
                .hasMessageContaining("not that of the certificate");
        try (Rubus server =
                        builder.setting("ssl_key_file", directory + "/one.key").start();
                Connection connection = DriverManager.getConnection(
                        server.jdbcUrl() + "&sslmode=verify-full&sslrootcert=" + directory + "/one.crt")) {
            assertThat(run(connection, "SHOW ssl")).containsExactly("on");
        }
    }
}
