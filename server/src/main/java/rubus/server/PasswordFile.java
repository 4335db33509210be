package rubus.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Role;
import rubus.server.tls.SecretFiles;

/// `pgpass` in the data directory, which has the password of `postgres` if the server made it up. It is in the format
/// that clients read from `PGPASSFILE`, and only its owner may read it.
record PasswordFile(Path path) {
    private static final String PREFIX = "*:*:*:" + Role.BOOTSTRAP_NAME + ":";
    private static final int PASSWORD_BYTES = 16;

    static PasswordFile in(Path directory) {
        return new PasswordFile(directory.resolve("pgpass"));
    }

    /// The password for a new data directory: the one given, or else a new one, which is written down first.
    String firstPassword(@Nullable String given) {
        try {
            Files.deleteIfExists(path);
            return given != null ? given : generate();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Nullable
    String read() throws IOException {
        String line = Files.exists(path) ? Files.readString(path).strip() : "";
        return line.startsWith(PREFIX) ? line.substring(PREFIX.length()) : null;
    }

    private String generate() throws IOException {
        byte[] random = new byte[PASSWORD_BYTES];
        new SecureRandom().nextBytes(random);
        String password = HexFormat.of().formatHex(random);
        SecretFiles.write(path, PREFIX + password + "\n");
        return password;
    }
}
