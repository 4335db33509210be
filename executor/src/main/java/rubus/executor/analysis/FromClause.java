package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DUPLICATE_ALIAS;

import java.util.List;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.storage.error.SqlException;

/// One or more analyzed items of FROM.
///
/// @param sources all that names can find; that of a join comes after those of its sides
/// @param lockable the tables in it, which a locking clause may name
record FromClause(LogicalPlan plan, List<Source> sources, List<RowLocks.Candidate> lockable) {
    static final FromClause NONE = new FromClause(LogicalPlan.Values.singleRow(), List.of(), List.of());

    static FromClause of(LogicalPlan plan, Source source, List<RowLocks.Candidate> lockable) {
        return new FromClause(plan, List.of(source), lockable);
    }

    /// The columns of a single item.
    List<Column> columns() {
        return sources.getLast().columns();
    }

    /// The item as the side of an outer join that may have no row.
    FromClause nullable() {
        return new FromClause(
                plan,
                Source.marked(sources, Source.Trait.NULLABLE),
                RowLocks.obstructed(lockable, "cannot be applied to the nullable side of an outer join"));
    }

    /// A single item with a witness, even if it is not a table. A join has no use for one.
    FromClause witnessed() {
        Source item = sources.getLast();
        if (item.witness() != null || item.kind() == Source.Kind.JOIN) {
            return this;
        }
        Projector projector = new Projector(plan);
        Source witnessed = item.witnessedBy(projector.variable("present", Expression.Constant.TRUE));
        return of(projector.plan(), witnessed, lockable);
    }

    FromClause crossJoin(FromClause right) {
        requireDistinctNames(sources, right.sources);
        return new FromClause(
                Nodes.crossJoin(plan, right.plan),
                Lists.concat(sources, right.sources),
                Lists.concat(lockable, right.lockable));
    }

    static void requireDistinctNames(List<Source> left, List<Source> right) {
        for (Source source : right) {
            if (left.stream().anyMatch(source::clashesWith)) {
                throw new SqlException(
                        DUPLICATE_ALIAS, "table name \"" + source.name() + "\" specified more than once");
            }
        }
    }
}
