package rubus.server;

import java.util.regex.Pattern;
import rubus.protocol.auth.ScramVerifier;
import rubus.storage.error.SqlException;

/// Stores passwords as SCRAM-SHA-256 verifiers.
record ScramPasswords(int iterations) {
    private static final Pattern MD5_HASH = Pattern.compile("md5\\p{XDigit}{32}");

    /// The verifier of a password, or the text itself if it is one already.
    String verifier(String password) {
        if (MD5_HASH.matcher(password).matches()) {
            throw SqlException.notSupported("an MD5 password")
                    .hint("Give the password itself, or its SCRAM-SHA-256 verifier.");
        }
        try {
            return ScramVerifier.parse(password).toString();
        } catch (IllegalArgumentException notVerifier) {
            return ScramVerifier.of(password, iterations).toString();
        }
    }
}
