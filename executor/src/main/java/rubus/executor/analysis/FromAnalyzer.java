package rubus.executor.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.LiteralKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// Analyzes the items of FROM.
final class FromAnalyzer {
    private static final String EVERY_SEGMENT = "gp_dist_random";

    private final Analysis analysis;
    private final Scope scope;
    private final List<Query.Locking> locking;

    /// @param locking the query's locking clauses, whose tables need a stronger table lock from the start
    FromAnalyzer(Analysis analysis, Scope scope, List<Query.Locking> locking) {
        this.analysis = analysis;
        this.scope = scope;
        this.locking = locking;
    }

    /// @param lateral what a lateral reference can see besides the items before its own
    FromClause items(List<FromItem> items, List<Source> lateral) {
        FromClause result = FromClause.NONE;
        for (FromItem item : items) {
            result = result.crossJoin(item(item, Lists.concat(lateral, result.sources())));
        }
        return result;
    }

    private FromClause item(FromItem item, List<Source> lateral) {
        FromClause result = switch (item) {
            case FromItem.Table table ->
                table.sample() == null
                        ? named(table)
                        : new TableSampling(analysis.expressions(scope.in(Clause.FROM_FUNCTION)), table.sample())
                                .of(named(table), table.name().position());

            case FromItem.Derived derived -> derived(derived, derived.lateral() ? lateral : List.of());
            case FromItem.Functions functions -> functions(functions, lateral);
            case FromItem.Join join -> join(join, lateral);
        };
        scope.level().sources.add(result.sources().getLast());
        if (analysis.trace != null) {
            analysis.trace.ranges(item, result.sources().getLast());
        }
        return analysis.addsWitnesses ? result.witnessed() : result;
    }

    private FromClause named(FromItem.Table item) {
        String name = item.alias() == null ? item.name().name() : item.alias().name();
        Relation common = analysis.commonTables.use(item.name(), name, scope);
        RoutineVariables variables = scope.variables();
        if (common == null && variables != null && item.name().schema() == null) {
            common = transitionTable(variables.table(item.name().name()), name);
        }
        if (common == null) {
            return table(item.name(), item.alias(), false);
        }

        return FromClause.of(
                common.plan(),
                Source.of(Source.Kind.COMMON_TABLE, name, Source.aliased(common.columns(), item.alias())),
                List.of());
    }

    private static @Nullable Relation transitionTable(
            rubus.catalog.function.Function.@Nullable SetReturning rows, String alias) {
        if (rows == null) {
            return null;
        }
        List<Column> columns = rows.columns().stream()
                .map(column ->
                        new Column(column.name(), new Variable.Computed(column.name(), SqlType.of(column.type()))))
                .toList();
        var call = new LogicalPlan.TableCall(rows, List.of(), Column.variables(columns));
        return new Relation(new LogicalPlan.FunctionScan(List.of(call), null, alias), columns);
    }

    private FromClause table(QualifiedName name, FromItem.@Nullable Alias written, boolean everySegment) {
        String visibleName = written == null ? name.name() : written.name();
        boolean locked = locking.stream().anyMatch(clause -> RowLocks.reaches(clause, visibleName));
        TableDescriptor relation = analysis.views.find(name, locked ? LockMode.ROW_SHARE : LockMode.ACCESS_SHARE);
        FromItem.Alias alias = analysis.views.alias(name, written, relation);
        TableReference table =
                new TableReference(relation, Views.label(visibleName, relation), everySegment, name.only());
        if (analysis.views.expands(relation)) {
            AnalyzedQuery query = analysis.views.rows(relation);
            Relation rows = query.resolved(analysis.coercion);
            analysis.rights.scans(relation.relation(), rows.columns(), query.lockable());
            return FromClause.of(
                    rows.plan(), Source.ofView(table, rows.columns(), alias), lockable(query, visibleName));
        }
        analysis.rights.scans(table);
        return FromClause.of(
                new LogicalPlan.Scan(table),
                Source.ofTable(table, alias),
                List.of(new RowLocks.Candidate(visibleName, table, null)));
    }

    private static List<RowLocks.Candidate> lockable(AnalyzedQuery query, @Nullable String name) {
        return query.lockable().stream()
                .map(inner -> new RowLocks.Candidate(name, inner.table(), inner.obstacle()))
                .toList();
    }

    private FromClause derived(FromItem.Derived item, List<Source> lateral) {
        AnalyzedQuery query =
                analysis.queries.analyze(item.query(), scope.seeing(lateral).subquery());
        Relation rows = query.resolved(analysis.coercion);
        String name = item.alias() == null ? null : item.alias().name();

        return FromClause.of(
                rows.plan(),
                Source.of(Source.Kind.SUBQUERY, name, Source.aliased(rows.columns(), item.alias())),
                lockable(query, name));
    }

    /// `gp_dist_random('table')` looks like a call, but is a table as each segment has it.
    private FromClause functions(FromItem.Functions item, List<Source> lateral) {
        if (!(item.functions().getFirst().call() instanceof ValueExpression.Call call
                && call.name().name().equals(EVERY_SEGMENT))) {
            return new FunctionItem(analysis.expressions(scope.seeing(lateral).in(Clause.FROM_FUNCTION)), item)
                    .analyze();
        }
        if (item.functions().size() == 1
                && !item.ordinality()
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof ValueExpression.Literal name
                && name.kind() == LiteralKind.STRING) {
            return table(Parser.parseQualifiedName(name.text()), item.alias(), true);
        }
        throw SqlException.notSupported(EVERY_SEGMENT + " with anything but the name of a table in quotes")
                .at(call.position());
    }

    private FromClause join(FromItem.Join join, List<Source> lateral) {
        FromClause left = item(join.left(), lateral);
        boolean leftIsLateral = join.kind() == FromItem.JoinKind.INNER || join.kind() == FromItem.JoinKind.LEFT;
        List<Source> beside = leftIsLateral ? left.sources() : Source.marked(left.sources(), Source.Trait.NOT_LATERAL);
        FromClause right = item(join.right(), Lists.concat(lateral, beside));
        FromClause.requireDistinctNames(left.sources(), right.sources());
        return new JoinItem(analysis, join, left, right).analyze(scope);
    }
}
