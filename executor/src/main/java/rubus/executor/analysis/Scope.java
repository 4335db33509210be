package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What an expression can see, and where it stands.
///
/// @param sources the items of this level's FROM that are in sight; others are known only to [QueryLevel]
/// @param lifts whether literals here may become parameters
/// @param commonTable the innermost WITH query in sight, which leads to the others
/// @param outer the scope in which this query is a subquery
record Scope(
        QueryLevel level,
        List<Source> sources,
        Clause clause,
        boolean lifts,
        CommonTables.@Nullable Entry commonTable,
        @Nullable Scope outer) {
    static Scope ofStatement(boolean lifts) {
        return new Scope(new QueryLevel(), List.of(), Clause.FROM, lifts, null, null);
    }

    static Scope ofStatement(boolean lifts, @Nullable RoutineVariables variables) {
        Scope scope = ofStatement(lifts);
        scope.level.variables = variables;
        return scope;
    }

    /// Those of the routine whose statement this is a part of.
    @Nullable
    RoutineVariables variables() {
        return outer == null ? level.variables : outer.variables();
    }

    /// The scope with which a subquery that stands here begins.
    Scope subquery() {
        return new Scope(new QueryLevel(), List.of(), Clause.FROM, lifts, commonTable, this);
    }

    Scope seeing(List<Source> visible) {
        return new Scope(level, visible, clause, lifts, commonTable, outer);
    }

    Scope in(Clause inner) {
        return new Scope(level, sources, inner, lifts && inner.allows(Clause.Allowed.LIFTING), commonTable, outer);
    }

    Scope with(CommonTables.Entry table) {
        return new Scope(level, sources, clause, lifts, table, outer);
    }

    /// This scope and those around it, from the inside out.
    List<Scope> outwards() {
        List<Scope> scopes = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.outer) {
            scopes.add(scope);
        }
        return scopes;
    }
}
