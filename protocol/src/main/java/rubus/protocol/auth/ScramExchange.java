package rubus.protocol.auth;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.common.ScramFunctions;
import java.io.ByteArrayOutputStream;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.protocol.message.ProtocolException;

/// One login attempt.
///
/// | from   | message                                   | here                |
/// |--------|-------------------------------------------|---------------------|
/// | client | `n,,n=user,r=nonce`                       | the constructor     |
/// | server | `r=longer nonce,s=salt,i=iterations`      | [#challenge]        |
/// | client | `c=header,r=longer nonce,p=proof`         | [#verify], argument |
/// | server | `v=signature`                             | [#verify], result   |
///
/// The user named in the first message is ignored, as in PostgreSQL: it is the one in the start-up message that counts.
public final class ScramExchange {
    public static final String MECHANISM = "SCRAM-SHA-256";

    /// The same, with a proof that the client saw the server's own certificate and so talks to nobody in between.
    public static final String BOUND_MECHANISM = "SCRAM-SHA-256-PLUS";

    private static final int NONCE_CHARACTERS = 24;
    private static final Pattern FIRST = Pattern.compile(
            "(?<header>(?:[ny]|p=tls-server-end-point),,)(?<bare>n=[^,]*+,r=(?<nonce>[!-~&&[^,]]++)(?:,.*+)?)");
    private static final Pattern UNSUPPORTED = Pattern.compile("[^,]++,(?:a|,m)=");
    private static final Pattern FINAL = Pattern.compile(
            "(?<signed>c=(?<header>[^,]++),r=(?<nonce>[^,]++)(?:,[^p][^,]*+)*+),p=(?<proof>[A-Za-z0-9+/]{43}=)");

    private final ScramVerifier verifier;
    private final String header;
    private final String firstMessage;
    private final String nonce;

    /// Begins the exchange.
    ///
    /// @param binding the hash of the server's certificate, if [#BOUND_MECHANISM] was offered
    public ScramExchange(ScramVerifier verifier, String mechanism, byte @Nullable [] binding, String clientFirst) {
        if (UNSUPPORTED.matcher(clientFirst).lookingAt()) {
            throw new ProtocolException(
                    ProtocolException.FEATURE_NOT_SUPPORTED,
                    "authorization identities and mandatory extensions of SCRAM are not supported");
        }
        Matcher first = match(FIRST, clientFirst);
        boolean isBound = clientFirst.startsWith("p");
        // A client that could bind, and believes that the server cannot, has been lied to.
        if (isBound != mechanism.equals(BOUND_MECHANISM) || (clientFirst.startsWith("y") && binding != null)) {
            throw ProtocolException.violation("SCRAM channel binding negotiation error");
        }
        ByteArrayOutputStream channel = new ByteArrayOutputStream();
        channel.writeBytes(first.group("header").getBytes(UTF_8));
        if (isBound && binding != null) {
            channel.writeBytes(binding);
        }
        this.verifier = verifier;
        this.header = base64(channel.toByteArray());
        this.firstMessage = first.group("bare");
        this.nonce = first.group("nonce") + ScramFunctions.nonce(NONCE_CHARACTERS, new SecureRandom());
    }

    public String challenge() {
        return "r=" + nonce + ",s=" + base64(verifier.salt()) + ",i=" + verifier.iterations();
    }

    /// The server's last message, or null if the password is wrong.
    public @Nullable String verify(String clientFinal) {
        Matcher last = match(FINAL, clientFinal);
        if (!last.group("header").equals(header) || !last.group("nonce").equals(nonce)) {
            throw ProtocolException.violation("invalid SCRAM response");
        }
        String transcript = firstMessage + "," + challenge() + "," + last.group("signed");
        byte[] proof = Base64.getDecoder().decode(last.group("proof"));
        if (!ScramFunctions.verifyClientProof(SCRAM_SHA_256, proof, verifier.storedKey(), transcript)) {
            return null;
        }
        return "v=" + base64(ScramFunctions.serverSignature(SCRAM_SHA_256, verifier.serverKey(), transcript));
    }

    private static Matcher match(Pattern grammar, String message) {
        Matcher matcher = grammar.matcher(message);
        if (!matcher.matches()) {
            throw ProtocolException.violation("malformed SCRAM message");
        }
        return matcher;
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
