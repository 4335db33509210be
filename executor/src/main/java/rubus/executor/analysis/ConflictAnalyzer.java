package rubus.executor.analysis;

import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.Modification;
import rubus.storage.error.SqlException;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;

/// Analyzes ON CONFLICT: which unique indexes it is about, and what it does.
record ConflictAnalyzer(Analysis analysis, Scope start, WriteTarget named, WriteTarget.Exposed written) {
    private TableReference target() {
        return named.table();
    }

    LogicalPlan analyze(Modification.OnConflict clause, LogicalPlan.Insert insert) {
        List<IndexDescriptor> indexes = arbiters(clause);
        if (target().table().kind() == RelationKind.VIEW) {
            return insert;
        }
        if (indexes.stream().anyMatch(index -> index.traits().timing().isDeferrable())) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "ON CONFLICT does not support deferrable unique constraints/exclusion constraints as arbiters");
        }
        List<Integer> arbiters =
                indexes.stream().map(IndexDescriptor::oid).sorted().toList();
        if (clause.constraint() != null) {
            indexes.getFirst().columns().forEach(column -> named.needs(Privilege.SELECT, column));
        }
        TableReference excluded = new TableReference(target().table(), "excluded", false);
        if (clause.assignments().isEmpty()) {
            return new LogicalPlan.Upsert(insert, arbiters, excluded, Expression.Constant.TRUE, null);
        }
        analysis.claimRows(target().table(), RowLockMode.UPDATE, WaitPolicy.WAIT);
        WriteTarget.Exposed rejected = named.expose(excluded);
        Source proposed = Source.of(
                Source.Kind.SUBQUERY, excluded.alias(), rejected.source().columns());
        start.level().sources.add(proposed);
        Scope scope = start.seeing(List.of(written.source(), proposed));
        LogicalPlan pair =
                new LogicalPlan.Feed(Nodes.crossJoin(new LogicalPlan.Scan(target()), new LogicalPlan.Scan(excluded)));
        LogicalPlan update = new UpdateAnalyzer(
                        analysis.expressions(scope.in(Clause.UPDATE)), named, written.above(rejected.above(pair)))
                .analyze(clause.assignments());
        return new LogicalPlan.Upsert(
                insert,
                arbiters,
                excluded,
                written.bind(rejected.bind(
                        analysis.expressions(scope.in(Clause.WHERE)).condition("WHERE", clause.where()))),
                update);
    }

    private List<IndexDescriptor> arbiters(Modification.OnConflict clause) {
        List<IndexDescriptor> unique = target().table().indexes().stream()
                .filter(IndexDescriptor::isValid)
                .filter(IndexDescriptor::unique)
                .toList();
        if (clause.constraint() != null) {
            return List.of(indexOf(clause.constraint()));
        }
        if (clause.keys().isEmpty()) {
            if (!clause.assignments().isEmpty()) {
                throw new SqlException(
                                SYNTAX_ERROR,
                                "ON CONFLICT DO UPDATE requires inference specification or constraint name")
                        .hint("For example, ON CONFLICT (column_name).")
                        .at(clause.position());
            }
            // A partition may have unique indexes of its own.
            return target().table().isPartitioned() ? List.of() : unique;
        }
        ExpressionAnalyzer expressions =
                analysis.expressions(start.seeing(List.of(written.source())).in(Clause.CHECK));
        Set<Expression> keys = expressions.analyze(clause.keys()).stream()
                .map(analysis.coercion::resolved)
                .collect(Collectors.toSet());
        List<Expression> given = Expressions.conjuncts(expressions.condition("WHERE", clause.keysWhere()));
        List<IndexDescriptor> matching =
                unique.stream().filter(index -> fits(index, keys, given)).toList();
        if (matching.isEmpty()) {
            throw new SqlException(
                    INVALID_COLUMN_REFERENCE,
                    "there is no unique or exclusion constraint matching the ON CONFLICT specification");
        }
        return matching;
    }

    /// A partial index fits if the clause repeats each part of its predicate.
    private boolean fits(IndexDescriptor index, Set<Expression> keys, List<Expression> given) {
        TableExpressions stored = new TableExpressions(analysis.context);
        StoredExpression predicate = index.traits().predicate();
        return keys.equals(Set.copyOf(stored.keyOf(index, target())))
                && (predicate == null || given.containsAll(Expressions.conjuncts(stored.on(target(), predicate))));
    }

    private IndexDescriptor indexOf(String name) {
        TableDefinition table = target().table().definition();
        ConstraintDescriptor constraint = table.constraints().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SqlException(
                        UNDEFINED_OBJECT,
                        "constraint \"" + name + "\" for table \""
                                + target().table().name() + "\" does not exist"));
        return table.indexes().stream()
                .filter(index -> constraint instanceof ConstraintDescriptor.Key key && key.index() == index.oid())
                .findFirst()
                .orElseThrow(() -> new SqlException(
                        WRONG_OBJECT_TYPE, "constraint in ON CONFLICT clause has no associated index"));
    }
}
