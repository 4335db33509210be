package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.error.SqlState.EXTERNAL_ROUTINE_INVOCATION_EXCEPTION;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Locale;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import rubus.catalog.function.ScalarFunction;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The hashes and random bytes of the extension `pgcrypto`.
public final class Digests {
    private static final int MOST_RANDOM_BYTES = 1024;

    private Digests() {}

    @ScalarFunction(
            name = "digest",
            arguments = {"text", "text"},
            returns = "bytea")
    @ScalarFunction(
            name = "digest",
            arguments = {"bytea", "text"},
            returns = "bytea")
    static Bytes digest(Bytes data, String algorithm) {
        return BinaryStrings.digest(known(algorithm).replace("SHA", "SHA-"), data);
    }

    @ScalarFunction(
            name = "hmac",
            arguments = {"text", "text", "text"},
            returns = "bytea")
    @ScalarFunction(
            name = "hmac",
            arguments = {"bytea", "bytea", "text"},
            returns = "bytea")
    static Bytes authenticate(Bytes data, Bytes key, String algorithm) {
        try {
            Mac mac = Mac.getInstance("Hmac" + known(algorithm));
            // The JDK refuses an empty key. Keys are padded with zeros, so one zero is the same.
            mac.init(new SecretKeySpec(key.length() == 0 ? new byte[1] : key.toArray(), mac.getAlgorithm()));
            return Bytes.of(mac.doFinal(data.toArray()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @ScalarFunction(name = "gen_random_bytes", arguments = "int4", returns = "bytea", volatility = VOLATILE)
    static Bytes randomBytes(int count) {
        if (count < 1 || count > MOST_RANDOM_BYTES) {
            throw new SqlException(EXTERNAL_ROUTINE_INVOCATION_EXCEPTION, "Length not in range");
        }
        byte[] bytes = new byte[count];
        new SecureRandom().nextBytes(bytes);
        return Bytes.of(bytes);
    }

    private static String known(String algorithm) {
        String name = algorithm.toUpperCase(Locale.ROOT);
        if (!name.matches("MD5|SHA(1|224|256|384|512)")) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "Cannot use \"" + algorithm + "\": No such hash algorithm");
        }
        return name;
    }
}
