package rubus.executor.logical;

import java.util.Set;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.Relation;
import rubus.catalog.system.Access;

/// A privilege that a statement needs on a relation.
///
/// @param role whose privilege counts: a view's owner, or [#CURRENT_ROLE]
/// @param columns the numbers of those that it is needed on; if there are none, any one will do
public record Requirement(int role, Relation relation, Privilege privilege, Set<Integer> columns) {
    /// Whoever runs the statement.
    public static final int CURRENT_ROLE = 0;

    public void check(FunctionContext context) {
        Access.of(context).require(role == CURRENT_ROLE ? context.roleOid() : role, relation, privilege, columns);
    }
}
