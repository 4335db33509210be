package rubus.executor.function.string;

import static rubus.catalog.function.Volatility.VOLATILE;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.UUID;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.string.UuidType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Makes values of `uuid`, also under the names of the extension `uuid-ossp`. What is random in them comes from a
/// strong generator that `setseed` does not reach.
public final class Uuids {
    private static final int VERSION_BYTE = 6;
    private static final int VARIANT_BYTE = 8;

    /// From the start of the Gregorian calendar to 1970, in the tenths of microseconds that version 1 counts.
    private static final long GREGORIAN_OFFSET = 122_192_928_000_000_000L;

    /// Marks a node as one that no network card has.
    private static final long MULTICAST = 1L << 40;

    private Uuids() {}

    @ScalarFunction(name = "gen_random_uuid", returns = "uuid", volatility = VOLATILE)
    @ScalarFunction(name = "uuidv4", returns = "uuid", volatility = VOLATILE)
    @ScalarFunction(name = "uuid_generate_v4", returns = "uuid", volatility = VOLATILE)
    static Bytes random() {
        UUID random = UUID.randomUUID();
        return of(4, random.getMostSignificantBits(), random.getLeastSignificantBits());
    }

    /// The milliseconds since 1970 and twelve bits of their fraction, so that values rise with the clock.
    @ScalarFunction(name = "uuidv7", returns = "uuid", volatility = VOLATILE)
    static Bytes inTimeOrder() {
        Instant now = Instant.now();
        long fraction = ((now.get(ChronoField.NANO_OF_SECOND) % 1_000_000L) << 12) / 1_000_000;
        return of(
                7,
                now.toEpochMilli() << Short.SIZE | fraction,
                UUID.randomUUID().getLeastSignificantBits());
    }

    /// The node is always a random one.
    @ScalarFunction(name = "uuid_generate_v1", returns = "uuid", volatility = VOLATILE)
    @ScalarFunction(name = "uuid_generate_v1mc", returns = "uuid", volatility = VOLATILE)
    static Bytes ofClock() {
        long ticks = GREGORIAN_OFFSET + 10 * ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        long time = ticks << Integer.SIZE
                | (ticks >>> Integer.SIZE & 0xFFFF) << Short.SIZE
                | ticks >>> (Integer.SIZE + Short.SIZE);
        return of(1, time, UUID.randomUUID().getLeastSignificantBits() | MULTICAST);
    }

    @ScalarFunction(
            name = "uuid_generate_v3",
            arguments = {"namespace uuid", "name text"},
            returns = "uuid")
    static Bytes byMd5(Bytes namespace, Bytes name) {
        return ofName(3, "MD5", namespace, name);
    }

    @ScalarFunction(
            name = "uuid_generate_v5",
            arguments = {"namespace uuid", "name text"},
            returns = "uuid")
    static Bytes bySha1(Bytes namespace, Bytes name) {
        return ofName(5, "SHA-1", namespace, name);
    }

    @ScalarFunction(name = "uuid_nil", returns = "uuid")
    static Bytes nil() {
        return Bytes.of(new byte[UuidType.LENGTH]);
    }

    @ScalarFunction(name = "uuid_ns_dns", returns = "uuid")
    static Bytes dns() {
        return namespace(0);
    }

    @ScalarFunction(name = "uuid_ns_url", returns = "uuid")
    static Bytes url() {
        return namespace(1);
    }

    @ScalarFunction(name = "uuid_ns_oid", returns = "uuid")
    static Bytes oid() {
        return namespace(2);
    }

    @ScalarFunction(name = "uuid_ns_x500", returns = "uuid")
    static Bytes x500() {
        return namespace(4);
    }

    /// The namespaces of RFC 4122 differ in one digit.
    private static Bytes namespace(int digit) {
        return Bytes.of(HexFormat.of().parseHex("6ba7b81" + digit + "9dad11d180b400c04fd430c8"));
    }

    private static Bytes ofName(int version, String algorithm, Bytes namespace, Bytes name) {
        BytesBuilder both = new BytesBuilder();
        both.append(namespace);
        both.append(name);
        BinaryReader hash = new BinaryReader(BinaryStrings.digest(algorithm, both.view()));
        return of(version, hash.readLong(), hash.readLong());
    }

    private static Bytes of(int version, long high, long low) {
        byte[] bytes =
                ByteBuffer.allocate(UuidType.LENGTH).putLong(high).putLong(low).array();
        bytes[VERSION_BYTE] = (byte) ((bytes[VERSION_BYTE] & 0x0F) | version << 4);
        bytes[VARIANT_BYTE] = (byte) ((bytes[VARIANT_BYTE] & 0x3F) | 0x80);
        return Bytes.of(bytes);
    }
}
