package rubus.catalog.type.network;

import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;

import java.math.BigInteger;
import java.net.Inet6Address;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `inet`, and `cidr`, whose addresses have no bits beyond the prefix. A network sorts before all that is within it.
public final class NetworkType extends BytesType {
    private static final Pattern IPV4 = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9}){0,3})(?:/(\\d{1,3}))?");
    private static final Pattern IPV6 = Pattern.compile("([\\p{XDigit}.]*:[\\p{XDigit}:.]*)(?:/(0|[1-9]\\d{0,2}))?");

    private final boolean isCidr;

    public NetworkType(TypeName name, boolean isCidr) {
        super(name, Integer.BYTES);
        this.isCidr = isCidr;
    }

    @Override
    public char storage() {
        return 'm';
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        Matcher four = IPV4.matcher(text.toString());
        Matcher six = IPV6.matcher(text.toString());
        Network value = four.matches() ? ipv4(four) : six.matches() ? ipv6(six) : null;
        if (value == null || value.prefix() > value.width()) {
            throw invalidSyntax(text);
        }
        if (isCidr && !value.equals(value.network())) {
            throw new SqlException(INVALID_TEXT_REPRESENTATION, "invalid cidr value: \"" + text + "\"")
                    .detail("Value has bits set to right of mask.");
        }
        return value.bytes();
    }

    /// The last bytes may be left out if the prefix does not need them. A `cidr` without one has that of its class.
    private @Nullable Network ipv4(Matcher parts) {
        int[] octets = Stream.of(parts.group(1).split("\\.", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
        long address = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            address = address << Byte.SIZE | (i < octets.length ? octets[i] : 0);
        }
        int written = Byte.SIZE * octets.length;
        int ofClass = octets[0] >= 240 ? 32 : octets[0] >= 224 ? 8 : octets[0] >= 192 ? 24 : octets[0] >= 128 ? 16 : 8;
        int implied =
                !isCidr ? Network.IPV4_BITS : octets[0] == 224 && octets.length == 1 ? 4 : Math.max(ofClass, written);
        int prefix = parts.group(2) == null ? implied : Integer.parseInt(parts.group(2));
        return IntStream.of(octets).anyMatch(octet -> octet > 0xFF) || (!isCidr && prefix / Byte.SIZE > octets.length)
                ? null
                : new Network(Network.IPV4_BITS, BigInteger.valueOf(address), prefix);
    }

    private static @Nullable Network ipv6(Matcher parts) {
        byte[] bytes;
        try {
            bytes = Inet6Address.ofLiteral(parts.group(1)).getAddress();
        } catch (IllegalArgumentException _) {
            return null;
        }
        // The JDK turns a mapped IPv4 address into a plain one.
        BigInteger mapping = BigInteger.valueOf(bytes.length == Integer.BYTES ? 0xFFFFL << Integer.SIZE : 0);
        int prefix = parts.group(2) == null ? Network.IPV6_BITS : Integer.parseInt(parts.group(2));
        return new Network(Network.IPV6_BITS, new BigInteger(1, bytes).or(mapping), prefix);
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        Network network = Network.from(value);
        out.append(isCidr ? network.withPrefix() : network.toString());
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        BinaryReader reader = new BinaryReader(data);
        int header = reader.readInt();
        int family = header >>> 24;
        int width = family == Network.IPV4_FAMILY ? Network.IPV4_BITS : Network.IPV6_BITS;
        Network value = new Network(
                width,
                new BigInteger(1, data.slice(Integer.BYTES, data.length()).toArray()),
                header >> 16 & 0xFF);
        if ((family != Network.IPV4_FAMILY && family != Network.IPV6_FAMILY)
                || (header & 0xFF) != width / Byte.SIZE
                || reader.remaining() != width / Byte.SIZE
                || value.prefix() > width
                || (isCidr && !value.equals(value.network()))) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "invalid external \"" + name() + "\" value");
        }
        return value.bytes();
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value.slice(0, 2));
        out.appendByte(isCidr ? 1 : 0);
        out.appendByte(value.length() - 2);
        out.append(value.slice(2, value.length()));
    }

    /// The family, the network, the length of the prefix, and the whole address.
    @Override
    protected Bytes significant(Bytes value) {
        BytesBuilder key = new BytesBuilder();
        key.appendByte(value.at(0));
        key.append(Network.from(value).network().bytes().slice(2, value.length()));
        key.append(value.slice(1, value.length()));
        return key.view();
    }

    @Override
    public KeyForm keyForm() {
        return KeyForm.OPAQUE;
    }
}
