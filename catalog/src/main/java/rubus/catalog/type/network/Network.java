package rubus.catalog.type.network;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rubus.catalog.type.Encoded;
import rubus.storage.vector.Bytes;

/// An IPv4 or IPv6 address with the length of its network's prefix. It is stored as a byte for the family, one for the
/// length, and the address.
public record Network(int width, BigInteger address, int prefix) implements Encoded {
    public static final int IPV4_BITS = 32;
    public static final int IPV6_BITS = 128;

    static final int IPV4_FAMILY = 2;
    static final int IPV6_FAMILY = 3;

    private static final int GROUPS = 8;
    private static final int GROUP_BITS = 16;

    public static Network ofHost(InetAddress host) {
        byte[] bytes = host.getAddress();
        return new Network(Byte.SIZE * bytes.length, new BigInteger(1, bytes), Byte.SIZE * bytes.length);
    }

    public static Network from(Bytes stored) {
        int length = stored.length() - 2;
        return new Network(
                Byte.SIZE * length,
                new BigInteger(1, stored.array(), stored.offset() + 2, length),
                stored.at(1) & 0xFF);
    }

    @Override
    public Bytes bytes() {
        byte[] stored = new byte[2 + width / Byte.SIZE];
        stored[0] = (byte) (width == IPV4_BITS ? IPV4_FAMILY : IPV6_FAMILY);
        stored[1] = (byte) prefix;
        for (int i = 2; i < stored.length; i++) {
            stored[i] = address.shiftRight(Byte.SIZE * (stored.length - 1 - i)).byteValue();
        }
        return Bytes.of(stored);
    }

    public Network with(BigInteger newAddress, int newPrefix) {
        return new Network(width, newAddress, newPrefix);
    }

    public BigInteger hostMask() {
        return BigInteger.ONE.shiftLeft(width - prefix).subtract(BigInteger.ONE);
    }

    public BigInteger allBits() {
        return with(address, 0).hostMask();
    }

    /// The address without its host's bits.
    public Network network() {
        return with(address.andNot(hostMask()), prefix);
    }

    /// Whether the other is this network or lies within it.
    public boolean covers(Network other) {
        return width == other.width
                && prefix <= other.prefix
                && network().equals(other.with(other.address, prefix).network());
    }

    /// The address alone. In IPv6 the first longest run of zeros is left out, and an embedded IPv4 address is dotted.
    public String host() {
        if (width == IPV4_BITS) {
            return dotted(Integer.BYTES);
        }
        List<String> groups = IntStream.range(0, GROUPS)
                .mapToObj(i -> Integer.toHexString(
                        address.shiftRight(GROUP_BITS * (GROUPS - 1 - i)).intValue() & 0xFFFF))
                .toList();
        for (int run = GROUPS; run > 1; run--) {
            int start = Collections.indexOfSubList(groups, Collections.nCopies(run, "0"));
            if (start == 0
                    && (run == GROUPS - 2
                            || (run == GROUPS - 3 && groups.get(run).equals("ffff")))) {
                return (run == GROUPS - 2 ? "::" : "::ffff:") + dotted(Integer.BYTES);
            }
            if (start >= 0) {
                return String.join(":", groups.subList(0, start)) + "::"
                        + String.join(":", groups.subList(start + run, GROUPS));
            }
        }
        return String.join(":", groups);
    }

    /// The first few of the last four bytes.
    public String dotted(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Integer.toString(address.intValue() >>> (Byte.SIZE * (Integer.BYTES - 1 - i)) & 0xFF))
                .collect(Collectors.joining("."));
    }

    public String withPrefix() {
        return host() + "/" + prefix;
    }

    /// As `inet` prints it: without the prefix if that is the whole address.
    @Override
    public String toString() {
        return prefix == width ? host() : withPrefix();
    }
}
