package rubus.catalog.privilege;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/// An object's owner and access control lists.
///
/// @param columns those of a relation's columns that have one, by number
public record Protection(int owner, Acl acl, Map<Integer, Acl> columns) {
    public Acl column(int number) {
        return columns.getOrDefault(number, Acl.EMPTY);
    }

    public Protection with(Acl changed) {
        return new Protection(owner, changed, columns);
    }

    public Protection withColumn(int number, Acl changed) {
        Map<Integer, Acl> all = new HashMap<>(columns);
        all.put(number, changed);
        return new Protection(owner, acl, Map.copyOf(all));
    }

    /// Applies a change to the object's list and to those of its columns.
    public Protection withEach(UnaryOperator<Acl> change) {
        Map<Integer, Acl> all = new HashMap<>(columns);
        all.replaceAll((_, list) -> change.apply(list));
        return new Protection(owner, change.apply(acl), Map.copyOf(all));
    }

    public Protection ownedBy(int newOwner) {
        return new Protection(newOwner, acl, columns).withEach(list -> list.replace(owner, newOwner));
    }
}
