package rubus.protocol.connection;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/// A server's means of TLS, and whom it insists on using it.
///
/// @param certificateHash what binds a login to the TLS connection that it comes over; null if the certificate's kind
///     of signature defines none
public record Encryption(SSLContext context, byte @Nullable [] certificateHash, Predicate<InetAddress> isRequiredOf) {
    private static final Pattern SIGNATURE_HASH = Pattern.compile("(?:SHA(?<bits>224|256|384|512)|SHA1|MD5)with.*");

    /// Presents the first certificate of `chain`, whose private key is `key`.
    public static Encryption of(PrivateKey key, List<X509Certificate> chain, Predicate<InetAddress> isRequiredOf)
            throws GeneralSecurityException, IOException {
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, noPassword);
        store.setKeyEntry("server", key, noPassword, chain.toArray(X509Certificate[]::new));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, noPassword);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), new TrustManager[0], null);
        return new Encryption(context, endPointHash(chain.getFirst()), isRequiredOf);
    }

    SSLEngine newEngine() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        engine.setEnabledProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        return engine;
    }

    /// `tls-server-end-point` of RFC 5929: the certificate, hashed as its signature is, but with SHA-256 at least.
    private static byte @Nullable [] endPointHash(X509Certificate certificate) throws GeneralSecurityException {
        Matcher signature = SIGNATURE_HASH.matcher(certificate.getSigAlgName());
        return signature.matches()
                ? MessageDigest.getInstance("SHA-" + requireNonNullElse(signature.group("bits"), "256"))
                        .digest(certificate.getEncoded())
                : null;
    }
}
