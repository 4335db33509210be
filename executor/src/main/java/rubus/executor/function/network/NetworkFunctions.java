package rubus.executor.function.network;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigInteger;
import java.util.Arrays;
import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.network.Network;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The operators and functions of `inet` and `cidr`.
public final class NetworkFunctions {
    private NetworkFunctions() {}

    @ScalarFunction(
            name = "network_supeq",
            operator = ">>=",
            arguments = {"inet", "inet"},
            returns = "bool")
    static boolean covers(Network outer, Network inner) {
        return outer.covers(inner);
    }

    @ScalarFunction(
            name = "network_sup",
            operator = ">>",
            arguments = {"inet", "inet"},
            returns = "bool")
    static boolean contains(Network outer, Network inner) {
        return outer.prefix() < inner.prefix() && outer.covers(inner);
    }

    @ScalarFunction(
            name = "network_subeq",
            operator = "<<=",
            arguments = {"inet", "inet"},
            returns = "bool")
    static boolean isCovered(Network inner, Network outer) {
        return outer.covers(inner);
    }

    @ScalarFunction(
            name = "network_sub",
            operator = "<<",
            arguments = {"inet", "inet"},
            returns = "bool")
    static boolean isContained(Network inner, Network outer) {
        return contains(outer, inner);
    }

    @ScalarFunction(
            name = "network_overlap",
            operator = "&&",
            arguments = {"inet", "inet"},
            returns = "bool")
    static boolean overlap(Network one, Network other) {
        return one.covers(other) || other.covers(one);
    }

    @ScalarFunction(name = "inetnot", operator = "~", arguments = "inet", returns = "inet")
    static Network not(Network value) {
        return value.with(value.address().xor(value.allBits()), value.prefix());
    }

    @ScalarFunction(
            name = "inetand",
            operator = "&",
            arguments = {"inet", "inet"},
            returns = "inet")
    static Network and(Network left, Network right) {
        requireOneFamily(left, right, "cannot AND inet values of different sizes");
        return left.with(left.address().and(right.address()), Math.max(left.prefix(), right.prefix()));
    }

    @ScalarFunction(
            name = "inetor",
            operator = "|",
            arguments = {"inet", "inet"},
            returns = "inet")
    static Network or(Network left, Network right) {
        requireOneFamily(left, right, "cannot OR inet values of different sizes");
        return left.with(left.address().or(right.address()), Math.max(left.prefix(), right.prefix()));
    }

    @ScalarFunction(
            name = "inetpl",
            operator = "+",
            arguments = {"inet", "int8"},
            returns = "inet")
    static Network plus(Network value, long offset) {
        return moved(value, BigInteger.valueOf(offset));
    }

    @ScalarFunction(
            name = "int8pl_inet",
            operator = "+",
            arguments = {"int8", "inet"},
            returns = "inet")
    static Network offsetPlus(long offset, Network value) {
        return plus(value, offset);
    }

    @ScalarFunction(
            name = "inetmi_int8",
            operator = "-",
            arguments = {"inet", "int8"},
            returns = "inet")
    static Network minus(Network value, long offset) {
        return moved(value, BigInteger.valueOf(offset).negate());
    }

    private static Network moved(Network value, BigInteger offset) {
        BigInteger address = value.address().add(offset);
        requireInRange(address.signum() >= 0 && address.bitLength() <= value.width());
        return value.with(address, value.prefix());
    }

    @ScalarFunction(
            name = "inetmi",
            operator = "-",
            arguments = {"inet", "inet"},
            returns = "int8")
    static long distance(Network left, Network right) {
        requireOneFamily(left, right, "cannot subtract inet values of different sizes");
        BigInteger distance = left.address().subtract(right.address());
        requireInRange(distance.bitLength() < Long.SIZE);
        return distance.longValue();
    }

    @ScalarFunction(name = "host", arguments = "inet", returns = "text")
    static String host(Network value) {
        return value.host();
    }

    @ScalarFunction(name = "text", arguments = "inet", returns = "text", cast = ASSIGNMENT)
    @ScalarFunction(name = "varchar", arguments = "inet", returns = "varchar", cast = ASSIGNMENT)
    @ScalarFunction(name = "bpchar", arguments = "inet", returns = "bpchar", cast = ASSIGNMENT)
    static String withPrefix(Network value) {
        return value.withPrefix();
    }

    @ScalarFunction(name = "abbrev", arguments = "inet", returns = "text")
    static String abbreviate(Network value) {
        return value.toString();
    }

    @ScalarFunction(name = "abbrev", arguments = "cidr", returns = "text")
    static String abbreviateNetwork(Network value) {
        return value.width() == Network.IPV6_BITS
                ? value.withPrefix()
                : value.dotted(Math.max(1, Math.ceilDiv(value.prefix(), Byte.SIZE))) + "/" + value.prefix();
    }

    @ScalarFunction(name = "family", arguments = "inet", returns = "int4")
    static int family(Network value) {
        return value.width() == Network.IPV4_BITS ? 4 : 6;
    }

    @ScalarFunction(name = "masklen", arguments = "inet", returns = "int4")
    static int prefix(Network value) {
        return value.prefix();
    }

    @ScalarFunction(
            name = "set_masklen",
            arguments = {"inet", "int4"},
            returns = "inet")
    @ScalarFunction(
            name = "set_masklen",
            arguments = {"cidr", "int4"},
            returns = "cidr")
    static Network setPrefix(Network value, int prefix, CallSite site) {
        if (prefix < -1 || prefix > value.width()) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid mask length: " + prefix);
        }
        Network changed = value.with(value.address(), prefix < 0 ? value.width() : prefix);
        return site.resultType() == Types.CIDR ? changed.network() : changed;
    }

    @ScalarFunction(name = "network", arguments = "inet", returns = "cidr")
    @ScalarFunction(name = "cidr", arguments = "inet", returns = "cidr", cast = ASSIGNMENT)
    static Network network(Network value) {
        return value.network();
    }

    @ScalarFunction(name = "broadcast", arguments = "inet", returns = "inet")
    static Network broadcast(Network value) {
        return value.with(value.address().or(value.hostMask()), value.prefix());
    }

    @ScalarFunction(name = "hostmask", arguments = "inet", returns = "inet")
    static Network hostMask(Network value) {
        return value.with(value.hostMask(), value.width());
    }

    @ScalarFunction(name = "netmask", arguments = "inet", returns = "inet")
    static Network netMask(Network value) {
        return not(hostMask(value));
    }

    @ScalarFunction(
            name = "inet_same_family",
            arguments = {"inet", "inet"},
            returns = "bool")
    static boolean isSameFamily(Network one, Network other) {
        return one.width() == other.width();
    }

    /// The smallest network that holds both.
    @ScalarFunction(
            name = "inet_merge",
            arguments = {"inet", "inet"},
            returns = "cidr")
    static Network merge(Network one, Network other) {
        requireOneFamily(one, other, "cannot merge addresses from different families");
        int common = one.width() - one.address().xor(other.address()).bitLength();
        return one.with(one.address(), Math.min(common, Math.min(one.prefix(), other.prefix())))
                .network();
    }

    /// The address with only the bytes that name its maker.
    @ScalarFunction(name = "trunc", arguments = "macaddr", returns = "macaddr")
    static Bytes maker(Bytes address) {
        return Bytes.of(Arrays.copyOf(address.slice(0, address.length() / 2).toArray(), address.length()));
    }

    private static void requireOneFamily(Network one, Network other, String message) {
        if (!isSameFamily(one, other)) {
            throw new SqlException(INVALID_PARAMETER_VALUE, message);
        }
    }

    private static void requireInRange(boolean fits) {
        if (!fits) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "result is out of range");
        }
    }
}
