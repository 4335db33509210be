package rubus.catalog.privilege;

/// What a role may do with an object, and which of those things it may let others do.
public record Allowance(Privileges privileges, Privileges grantOptions) {
    public static final Allowance NONE = of(Privileges.NONE);
    public static final Allowance ALL = new Allowance(Privileges.ALL, Privileges.ALL);

    public static Allowance of(Privileges privileges) {
        return new Allowance(privileges, Privileges.NONE);
    }

    public boolean isEmpty() {
        return privileges.isEmpty() && grantOptions.isEmpty();
    }

    public Allowance plus(Allowance other) {
        return new Allowance(privileges.plus(other.privileges), grantOptions.plus(other.grantOptions));
    }

    public Allowance minus(Allowance other) {
        return new Allowance(privileges.minus(other.privileges), grantOptions.minus(other.grantOptions));
    }

    public boolean overlaps(Allowance other) {
        return privileges.overlaps(other.privileges) || grantOptions.overlaps(other.grantOptions);
    }
}
