package rubus.protocol.auth;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;
import static com.ongres.scram.common.StringPreparation.POSTGRESQL_PREPARATION;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.common.ScramFunctions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/// What the server stores to check a password. Its text is PostgreSQL's:
/// `SCRAM-SHA-256$iterations:salt$storedKey:serverKey`.
public record ScramVerifier(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {
    private static final int SALT_BYTES = 16;
    private static final int KEY_BITS = 256;
    private static final Pattern TEXT =
            Pattern.compile("SCRAM-SHA-256\\$([1-9]\\d{0,9}):([^$]+)\\$([^:=]{43}=):([^=]{43}=)");

    public static ScramVerifier of(String password, int iterations) {
        byte[] salt = ScramFunctions.salt(SALT_BYTES, new SecureRandom());
        byte[] salted = salted(prepared(password), salt, iterations);
        return new ScramVerifier(
                iterations,
                salt,
                ScramFunctions.storedKey(SCRAM_SHA_256, ScramFunctions.clientKey(SCRAM_SHA_256, salted)),
                ScramFunctions.serverKey(SCRAM_SHA_256, salted));
    }

    /// Reads what [#toString] writes, and throws `IllegalArgumentException` for anything else.
    public static ScramVerifier parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("not a SCRAM-SHA-256 verifier");
        }
        Base64.Decoder base64 = Base64.getDecoder();
        return new ScramVerifier(
                Integer.parseInt(parts.group(1)),
                base64.decode(parts.group(2)),
                base64.decode(parts.group(3)),
                base64.decode(parts.group(4)));
    }

    /// A verifier for a user who cannot log in, which no password matches. Its salt is the same at every attempt, as a
    /// real one's is, and cannot be predicted without the secret.
    public static ScramVerifier decoy(String user, String secret, int iterations) {
        byte[] digest = ScramFunctions.hmac(SCRAM_SHA_256, secret.getBytes(UTF_8), ("decoy " + user).getBytes(UTF_8));
        return new ScramVerifier(iterations, Arrays.copyOf(digest, SALT_BYTES), new byte[digest.length], digest);
    }

    /// SASLprep (RFC 4013). As in PostgreSQL and its clients, a password that it refuses or empties is used as it is.
    private static char[] prepared(String password) {
        try {
            return POSTGRESQL_PREPARATION.normalize(password.toCharArray());
        } catch (IndexOutOfBoundsException _) {
            // This is how the library fails when no character is left.
            return password.toCharArray();
        }
    }

    private static byte[] salted(char[] password, byte[] salt, int iterations) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password, salt, iterations, KEY_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has PBKDF2", e);
        }
    }

    @Override
    public String toString() {
        Base64.Encoder base64 = Base64.getEncoder();
        return "SCRAM-SHA-256$%d:%s$%s:%s"
                .formatted(
                        iterations,
                        base64.encodeToString(salt),
                        base64.encodeToString(storedKey),
                        base64.encodeToString(serverKey));
    }
}
