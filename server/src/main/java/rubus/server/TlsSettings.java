package rubus.server;

import static rubus.catalog.setting.ConnectionSettings.SSL;
import static rubus.catalog.setting.ConnectionSettings.SSL_CERT_FILE;
import static rubus.catalog.setting.ConnectionSettings.SSL_KEY_FILE;
import static rubus.catalog.setting.ConnectionSettings.SSL_REQUIRED;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.ConnectionSettings.TlsRequirement;
import rubus.catalog.setting.ServerSettings;
import rubus.catalog.setting.Setting;
import rubus.protocol.connection.Encryption;
import rubus.server.tls.TlsFiles;

/// Decides from the settings whether and how a server offers TLS.
final class TlsSettings {
    private TlsSettings() {}

    /// Turns `ssl` on if it was not given and is needed. Clients prefer TLS where it is offered, and on loopback it
    /// would only cost them time.
    static ServerSettings resolve(ServerSettings settings) {
        boolean isReachable = !Sockets.isOnlyLoopback(settings);
        boolean isRequired = settings.get(SSL_REQUIRED) == TlsRequirement.ALWAYS
                || (isReachable && settings.get(SSL_REQUIRED) == TlsRequirement.REMOTE);
        if (!isGiven(SSL, settings)) {
            return settings.with(SSL, isReachable || isRequired || isGiven(SSL_CERT_FILE, settings));
        }
        if (isRequired && !settings.get(SSL)) {
            throw new StartupException(
                    "ssl is off, but clients would be required to use it; set ssl_required to never as well");
        }
        return settings;
    }

    /// Generates a certificate if the operator has supplied none. Null if `ssl` is off.
    static @Nullable Encryption encryption(ServerSettings settings, Path directory) {
        if (!settings.get(SSL)) {
            return null;
        }
        TlsFiles files = new TlsFiles(
                directory.resolve(settings.get(SSL_CERT_FILE)), directory.resolve(settings.get(SSL_KEY_FILE)));
        TlsRequirement required = settings.get(SSL_REQUIRED);
        try {
            if (!isGiven(SSL_CERT_FILE, settings) && !Files.exists(files.certificate()) && !Files.exists(files.key())) {
                files.generate(hostNames(settings));
            }
            return files.load(client -> isRequiredOf(client, required));
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            String reason = e instanceof NoSuchFileException ? "there is no file " + e.getMessage() : e.getMessage();
            throw new StartupException(
                    "could not use certificate \"%s\" with key \"%s\": %s"
                            .formatted(files.certificate(), files.key(), reason),
                    e);
        }
    }

    static boolean isRequiredOf(InetAddress client, TlsRequirement requirement) {
        return requirement == TlsRequirement.ALWAYS
                || (requirement == TlsRequirement.REMOTE && !client.isLoopbackAddress());
    }

    private static Set<String> hostNames(ServerSettings settings) {
        Set<String> names = new LinkedHashSet<>(List.of("localhost", "127.0.0.1", "::1"));
        Sockets.hosts(settings).stream()
                .filter(host -> !Sockets.isWildcard(host))
                .forEach(names::add);
        return names;
    }

    private static boolean isGiven(Setting<?> setting, ServerSettings settings) {
        return settings.assignment(setting).source() != Assignment.Source.DEFAULT;
    }
}
