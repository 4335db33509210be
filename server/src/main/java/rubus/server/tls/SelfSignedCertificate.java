package rubus.server.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.security.Signature;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;

/// Writes an X.509 certificate (RFC 5280), which the JDK can read but not make.
final class SelfSignedCertificate {
    private static final int BOOLEAN = 0x01,
            INTEGER = 0x02,
            BIT_STRING = 0x03,
            OCTET_STRING = 0x04,
            OBJECT_ID = 0x06,
            UTF8_STRING = 0x0C;
    private static final int UTC_TIME = 0x17, GENERALIZED_TIME = 0x18, SEQUENCE = 0x30, SET = 0x31;
    private static final int VERSION_FIELD = 0xA0, EXTENSIONS_FIELD = 0xA3, DNS_NAME = 0x82, IP_ADDRESS = 0x87;

    private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";
    private static final String COMMON_NAME = "550403";
    private static final String ALTERNATIVE_NAMES = "551d11";
    private static final String BASIC_CONSTRAINTS = "551d13";

    /// The date that stands for no expiry.
    private static final String FOR_EVER = "99991231235959Z";

    /// Early enough for a client whose clock is wrong.
    private static final String START = "200101000000Z";

    private static final int SERIAL_BITS = 127;

    private SelfSignedCertificate() {}

    /// The DER bytes of a certificate for an elliptic-curve key, valid for these host names and addresses.
    static byte[] of(KeyPair keys, Collection<String> hosts) throws GeneralSecurityException {
        byte[] algorithm = element(SEQUENCE, objectId(ECDSA_WITH_SHA256));
        byte[] name =
                element(SEQUENCE, element(SET, element(SEQUENCE, objectId(COMMON_NAME), text(UTF8_STRING, "Rubus"))));
        byte[] names = element(
                SEQUENCE,
                hosts.stream().map(SelfSignedCertificate::alternativeName).toArray(byte[][]::new));
        byte[] contents = element(
                SEQUENCE,
                element(VERSION_FIELD, element(INTEGER, new byte[] {2})),
                element(INTEGER, new BigInteger(SERIAL_BITS, new SecureRandom()).toByteArray()),
                algorithm,
                name,
                element(SEQUENCE, text(UTC_TIME, START), text(GENERALIZED_TIME, FOR_EVER)),
                name,
                keys.getPublic().getEncoded(),
                element(
                        EXTENSIONS_FIELD,
                        element(
                                SEQUENCE,
                                element(SEQUENCE, objectId(ALTERNATIVE_NAMES), element(OCTET_STRING, names)),
                                element(
                                        SEQUENCE,
                                        objectId(BASIC_CONSTRAINTS),
                                        element(BOOLEAN, new byte[] {-1}),
                                        element(OCTET_STRING, element(SEQUENCE))))));
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(keys.getPrivate());
        signature.update(contents);
        return element(SEQUENCE, contents, algorithm, element(BIT_STRING, new byte[1], signature.sign()));
    }

    private static byte[] alternativeName(String host) {
        try {
            return element(IP_ADDRESS, InetAddress.ofLiteral(host).getAddress());
        } catch (IllegalArgumentException notAnAddress) {
            return text(DNS_NAME, host);
        }
    }

    private static byte[] objectId(String hex) {
        return element(OBJECT_ID, HexFormat.of().parseHex(hex));
    }

    private static byte[] text(int tag, String text) {
        return element(tag, text.getBytes(UTF_8));
    }

    /// A tag, a length of as few bytes as it takes, and the parts.
    private static byte[] element(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        int lengthBytes = length < 0x80 ? 0 : length < 0x100 ? 1 : 2;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        out.write(lengthBytes == 0 ? length : 0x80 | lengthBytes);
        for (int i = lengthBytes - 1; i >= 0; i--) {
            out.write(length >>> (i * Byte.SIZE));
        }
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
