package rubus.catalog.privilege;

import java.util.Arrays;
import java.util.stream.Stream;

/// A set of privileges, with the bits of an `aclitem`.
public record Privileges(int bits) {
    public static final Privileges NONE = new Privileges(0);
    public static final Privileges ALL = of(Privilege.values());

    /// Those that can be granted on single columns.
    public static final Privileges ON_COLUMNS =
            of(Privilege.INSERT, Privilege.SELECT, Privilege.UPDATE, Privilege.REFERENCES);

    public static Privileges of(Privilege... members) {
        int bits = 0;
        for (Privilege member : members) {
            bits |= member.bit();
        }
        return new Privileges(bits);
    }

    public boolean isEmpty() {
        return bits == 0;
    }

    public int size() {
        return Integer.bitCount(bits);
    }

    public boolean contains(Privilege privilege) {
        return (bits & privilege.bit()) != 0;
    }

    public boolean containsAll(Privileges other) {
        return other.minus(this).isEmpty();
    }

    public boolean overlaps(Privileges other) {
        return (bits & other.bits) != 0;
    }

    public Privileges plus(Privileges other) {
        return new Privileges(bits | other.bits);
    }

    public Privileges minus(Privileges other) {
        return new Privileges(bits & ~other.bits);
    }

    public Privileges within(Privileges other) {
        return new Privileges(bits & other.bits);
    }

    public Stream<Privilege> stream() {
        return Arrays.stream(Privilege.values()).filter(this::contains);
    }
}
