package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.CONNECTION;
import static rubus.catalog.setting.Setting.Context.SERVER;
import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.Setting.Trait.REPORTED;
import static rubus.catalog.setting.SettingTypes.TEXT;
import static rubus.catalog.setting.SettingTypes.choice;
import static rubus.catalog.setting.SettingTypes.duration;
import static rubus.catalog.setting.SettingTypes.integer;
import static rubus.catalog.setting.Unit.MILLISECONDS;
import static rubus.catalog.setting.Unit.SECONDS;

import java.time.Duration;
import rubus.storage.file.RelationFile;

/// Where the server listens and whom it admits.
public final class ConnectionSettings {
    public enum Role {
        DISPATCH,
        UTILITY
    }

    public static final Setting<String> LISTEN_ADDRESSES = new Setting<>(
            "listen_addresses", TEXT, "localhost", SERVER, "The host names or addresses to listen on, or * for all.");

    public static final Setting<Integer> PORT = new Setting<>(
            "port", integer(0, 65535), 5432, SERVER, "The TCP port of the coordinator. Zero picks a free one.");

    public static final Setting<String> UNIX_SOCKET_DIRECTORIES = new Setting<>(
            "unix_socket_directories",
            TEXT,
            "/tmp,/var/run/postgresql",
            SERVER,
            "The directories that get a Unix socket, if they are writable.",
            Setting.Trait.CONFIDENTIAL);

    public enum TlsRequirement {
        NEVER,
        REMOTE,
        ALWAYS
    }

    public static final Setting<Boolean> SSL = new Setting<>(
            "ssl",
            SettingTypes.BOOLEAN,
            false,
            SERVER,
            "Whether TLS is offered. It is on unless the server listens only on loopback and no other TLS setting is given.");

    public static final Setting<TlsRequirement> SSL_REQUIRED = new Setting<>(
            "ssl_required",
            choice(TlsRequirement.class),
            TlsRequirement.REMOTE,
            SERVER,
            "Which TCP clients must use TLS. Remote ones are those that do not come from a loopback address.");

    public static final Setting<String> SSL_CERT_FILE = new Setting<>(
            "ssl_cert_file",
            TEXT,
            "server.crt",
            SERVER,
            "The server's certificate and any intermediate ones, as PEM. A relative path starts in the data directory.");

    public static final Setting<String> SSL_KEY_FILE = new Setting<>(
            "ssl_key_file",
            TEXT,
            "server.key",
            SERVER,
            "The certificate's private key, as unencrypted PKCS #8 in PEM.");

    public static final Setting<Integer> MAX_CONNECTIONS = new Setting<>(
            "max_connections", integer(1, 262143), 100, SERVER, "The most sessions that may be open at once.");

    public static final Setting<Duration> AUTHENTICATION_TIMEOUT = new Setting<>(
            "authentication_timeout",
            duration(SECONDS, 1, 600),
            Duration.ofMinutes(1),
            SERVER,
            "The time that a client has to log in.");

    public static final Setting<Integer> SCRAM_ITERATIONS = new Setting<>(
            "scram_iterations",
            integer(1, Integer.MAX_VALUE),
            4096,
            SERVER,
            "The number of rounds with which a password is hashed.",
            REPORTED);

    public static final Setting<String> PASSWORD_ENCRYPTION = new Setting<>(
                    "password_encryption",
                    TEXT,
                    "scram-sha-256",
                    USER,
                    "How passwords are stored. There is no other way.")
            .requiring((method, _) -> method.equals("scram-sha-256"), "Only scram-sha-256 is supported.");

    public static final Setting<Role> GP_ROLE = new Setting<>(
            "gp_role",
            choice(Role.class),
            Role.DISPATCH,
            CONNECTION,
            "Whether the session sees every segment or only the one it connected to.");

    public static final Setting<Duration> IDLE_SESSION_TIMEOUT = new Setting<>(
            "idle_session_timeout",
            duration(MILLISECONDS, 0, Integer.MAX_VALUE),
            Duration.ZERO,
            USER,
            "Ends a session that is idle outside a transaction for this long. Zero is never.");

    private ConnectionSettings() {}

    /// The port of a segment, or of the coordinator, on a server whose [#PORT] is `port`.
    public static int portOf(int port, int segment) {
        return segment == RelationFile.COORDINATOR ? port : port + 2 + segment;
    }
}
