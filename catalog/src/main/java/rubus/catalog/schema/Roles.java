package rubus.catalog.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// All the roles of a server and who is a member of which, as of one moment.
public final class Roles {
    private final Map<Integer, Role> byOid = new LinkedHashMap<>();
    private final Map<String, Role> byName = new HashMap<>();
    private final Map<Integer, List<Membership>> byMember;

    public Roles(List<Role> roles, List<Membership> memberships) {
        for (Role role : roles) {
            byOid.put(role.oid(), role);
            byName.put(role.name(), role);
        }
        byMember = memberships.stream().collect(Collectors.groupingBy(Membership::member));
    }

    public List<Role> all() {
        return List.copyOf(byOid.values());
    }

    public @Nullable Role get(int oid) {
        return byOid.get(oid);
    }

    public @Nullable Role get(String name) {
        return byName.get(name);
    }

    public Role require(String name) {
        Role role = get(name);
        if (role == null) {
            throw Role.undefined(name);
        }
        return role;
    }

    /// False for a role that does not exist.
    public boolean has(int oid, Role.Attribute attribute) {
        Role role = get(oid);
        return role != null && role.has(attribute);
    }

    public Stream<Membership> memberships() {
        return byMember.values().stream().flatMap(List::stream);
    }

    /// The roles that `member` has been put into itself.
    public List<Membership> membershipsOf(int member) {
        return byMember.getOrDefault(member, List.of());
    }

    /// A role and those that it belongs to, however indirectly, the nearest first.
    ///
    /// @param inherited whether to stop at roles that do not inherit privileges
    public List<Integer> reachedFrom(int member, boolean inherited, int databaseOwner) {
        List<Integer> reached = new ArrayList<>(List.of(member));
        Set<Integer> seen = new HashSet<>(reached);
        for (int i = 0; i < reached.size(); i++) {
            int role = reached.get(i);
            if (!inherited || has(role, Role.Attribute.INHERIT)) {
                Stream.concat(
                                membershipsOf(role).stream().map(Membership::role),
                                role == databaseOwner ? Stream.of(PredefinedRole.DATABASE_OWNER.oid()) : Stream.empty())
                        .filter(seen::add)
                        .forEach(reached::add);
            }
        }
        return reached;
    }
}
