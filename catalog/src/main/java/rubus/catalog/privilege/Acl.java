package rubus.catalog.privilege;

import static rubus.storage.error.SqlState.DEPENDENT_OBJECTS_STILL_EXIST;
import static rubus.storage.error.SqlState.INVALID_GRANT_OPERATION;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import rubus.storage.error.SqlException;

/// An access control list.
public record Acl(List<AclItem> items) {
    public static final Acl EMPTY = new Acl(List.of());

    /// Tells whether one role has the privileges of another, as it has its own.
    @FunctionalInterface
    public interface Inheritance {
        boolean inherits(int member, int role);
    }

    /// What the list allows to `PUBLIC` and to the roles that pass the test.
    public Allowance allowance(int owner, IntPredicate roles) {
        Allowance sum = roles.test(owner) ? new Allowance(Privileges.NONE, Privileges.ALL) : Allowance.NONE;
        for (AclItem item : items) {
            if (item.grantee() == AclItem.PUBLIC || roles.test(item.grantee())) {
                sum = sum.plus(item.allowance());
            }
        }
        return sum;
    }

    public boolean mentions(int role) {
        return items.stream().anyMatch(item -> item.grantee() == role || item.grantor() == role);
    }

    public Acl plus(Acl other) {
        Acl sum = this;
        for (AclItem item : other.items) {
            sum = sum.plus(item);
        }
        return sum;
    }

    /// GRANT.
    public Acl grant(AclItem grant, int owner, Inheritance roles) {
        Privileges options = grant.allowance().grantOptions();
        if (!options.isEmpty()) {
            if (grant.grantee() == AclItem.PUBLIC) {
                throw new SqlException(INVALID_GRANT_OPERATION, "grant options can only be granted to roles");
            }
            Acl without = grant.grantor() == owner ? this : withoutGrantee(grant.grantee(), owner, roles);
            if (!without.grantOptionsOf(grant.grantor(), owner, roles).containsAll(options)) {
                throw new SqlException(
                        INVALID_GRANT_OPERATION, "grant options cannot be granted back to your own grantor");
            }
        }
        return plus(grant);
    }

    /// REVOKE.
    ///
    /// @param cascade whether to revoke, rather than fail on, what the grantee has passed on and no longer could
    public Acl revoke(AclItem revoked, int owner, Inheritance roles, boolean cascade) {
        Privileges before = grantOptionsOf(revoked.grantee(), owner, roles);
        Acl rest = new Acl(items.stream()
                .map(item ->
                        item.hasRolesOf(revoked) ? item.with(item.allowance().minus(revoked.allowance())) : item)
                .filter(item -> !item.allowance().isEmpty())
                .toList());
        Privileges lost = before.minus(rest.grantOptionsOf(revoked.grantee(), owner, roles));
        for (AclItem passedOn : rest.items) {
            if (passedOn.grantor() == revoked.grantee()
                    && passedOn.allowance().privileges().overlaps(lost)) {
                if (!cascade) {
                    throw new SqlException(DEPENDENT_OBJECTS_STILL_EXIST, "dependent privileges exist")
                            .hint("Use CASCADE to revoke them too.");
                }
                rest = rest.revoke(passedOn.with(new Allowance(lost, lost)), owner, roles, true);
            }
        }
        return rest;
    }

    /// The list without all that has been granted to or by a role, and all that rests on that.
    public Acl withoutRole(int role, int owner, Inheritance roles) {
        Acl rest = withoutGrantee(role, owner, roles);
        for (AclItem item : rest.items) {
            if (item.grantor() == role) {
                rest = rest.revoke(item, owner, roles, true);
            }
        }
        return rest;
    }

    private Acl withoutGrantee(int role, int owner, Inheritance roles) {
        Acl rest = this;
        for (AclItem item : items) {
            if (item.grantee() == role) {
                rest = rest.revoke(item, owner, roles, true);
            }
        }
        return rest;
    }

    /// The list with one role in the place of another, as when an object changes hands.
    public Acl replace(int oldRole, int newRole) {
        IntUnaryOperator replaced = role -> role == oldRole ? newRole : role;
        return EMPTY.plus(new Acl(items.stream()
                .map(item -> new AclItem(
                        replaced.applyAsInt(item.grantee()), replaced.applyAsInt(item.grantor()), item.allowance()))
                .toList()));
    }

    /// In order of grantee and grantor, so that lists with the same meaning are equal.
    public Acl sorted() {
        return new Acl(items.stream()
                .sorted(Comparator.comparingInt(AclItem::grantee).thenComparingInt(AclItem::grantor))
                .toList());
    }

    private Acl plus(AclItem added) {
        if (items.stream().anyMatch(added::hasRolesOf)) {
            return new Acl(items.stream()
                    .map(item ->
                            item.hasRolesOf(added) ? item.with(item.allowance().plus(added.allowance())) : item)
                    .toList());
        }
        return added.allowance().isEmpty()
                ? this
                : new Acl(Stream.concat(items.stream(), Stream.of(added)).toList());
    }

    private Privileges grantOptionsOf(int role, int owner, Inheritance roles) {
        return allowance(owner, other -> roles.inherits(role, other)).grantOptions();
    }
}
