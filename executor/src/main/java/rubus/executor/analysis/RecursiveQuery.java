package rubus.executor.analysis;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_RECURSION;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.CommonTable;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;

/// A WITH query that may refer to itself. If it does, it must be a UNION, and only its last operand may, once.
final class RecursiveQuery {
    private final Analysis analysis;
    private final With.CommonTable table;
    private final String name;
    private final QueryLevel level;
    private final CommonTable working;
    private final Variable round = new Variable.Computed("round", SqlType.of(Types.INT8));
    private boolean inUnion;
    private @Nullable Traversal traversal;

    /// The columns of the other operands, once the analysis has come to the last.
    private @Nullable List<Column> columns;

    /// The query that has the reference in its FROM.
    private @Nullable QueryLevel reader;

    private boolean readerIsNested;
    private int position;

    /// @param level that of the WITH query itself
    RecursiveQuery(Analysis analysis, With.CommonTable table, QueryLevel level) {
        this.analysis = analysis;
        this.table = table;
        this.name = table.name().name();
        this.level = level;
        this.working = new CommonTable(name, null);
    }

    boolean refersToItself() {
        return reader != null;
    }

    /// What the query's own name stands for: the rows of the last round.
    Relation reference(String alias, Scope scope, int at) {
        position = at;
        if (!inUnion) {
            String problem = table.statement() instanceof Query
                    ? "does not have the form non-recursive-term UNION [ALL] recursive-term"
                    : "must not contain data-modifying statements";
            throw new SqlException(INVALID_RECURSION, "recursive query \"" + name + "\" " + problem)
                    .at(table.name().position());
        }
        if (columns == null) {
            throw misplaced("within its non-recursive term");
        }
        if (scope.outwards().stream()
                .takeWhile(inner -> inner.level() != level)
                .anyMatch(inner -> inner.clause() != Clause.FROM)) {
            throw misplaced("within a subquery");
        }
        if (reader != null) {
            throw misplaced("more than once");
        }
        reader = scope.level();
        readerIsNested = requireNonNull(scope.outer()).level() != level;
        List<Column> read = Column.copies(columns);
        return new Relation(
                new LogicalPlan.CommonScan(
                        working,
                        alias,
                        Column.variables(
                                Lists.concat(read, requireNonNull(traversal).previous())),
                        List.of(round),
                        true),
                read);
    }

    Relation union(Query query, QueryBody.SetOperation union, Scope scope) {
        inUnion = true;
        List<Query> leading = union.operands().subList(0, union.operands().size() - 1);
        AnalyzedQuery seed = analysis.queries.operand(
                leading.size() == 1
                        ? leading.getFirst()
                        : Query.of(new QueryBody.SetOperation(union.operator(), union.all(), leading)),
                scope);
        List<Column> declared = CommonTables.named(
                seed.outputs().stream().map(RecursiveQuery::column).toList(), table);
        columns = declared;
        Traversal added = new Traversal(
                analysis, table, declared.stream().map(Column::name).toList(), scope);
        traversal = added;
        AnalyzedQuery step = analysis.queries.operand(union.operands().getLast(), scope);
        QueryAnalyzer.Aligned both = analysis.queries.align(union, List.of(seed, step));
        if (reader == null) {
            return both.combined(union);
        }
        if (!reader.aggregates.isEmpty()) {
            throw new SqlException(
                            INVALID_RECURSION,
                            "aggregate functions are not allowed in a recursive query's recursive term")
                    .at(position);
        }
        checkPlace(step.plan(), null);
        checkResultClauses(query);
        for (int i = 0; i < declared.size(); i++) {
            SqlType first = declared.get(i).variable().type();
            SqlType overall = both.columns().get(i).variable().type();
            if (!first.equals(overall)) {
                throw new SqlException(
                                DATATYPE_MISMATCH,
                                "recursive query \"%s\" column %d has type %s in non-recursive term but type %s overall"
                                        .formatted(name, i + 1, first.displayName(), overall.displayName()))
                        .hint("Cast the output of the non-recursive term to the correct type.")
                        .at(seed.outputs().get(i).operand().position());
            }
        }
        if (!added.previous().isEmpty()) {
            checkTraversable(union.operands().getLast());
        }
        List<Column> all = Lists.concat(both.columns(), Column.copies(added.previous()));
        return new Relation(
                new LogicalPlan.Recursion(
                        added.extend(both.branches().getFirst(), false),
                        added.extend(both.branches().getLast(), true),
                        working,
                        round,
                        union.all(),
                        Column.variables(all)),
                all);
    }

    /// Each row of the recursive term must come from one row of the round before.
    private void checkTraversable(Query step) {
        if (!(step.body() instanceof QueryBody.Select select) || readerIsNested) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    "with a SEARCH or CYCLE clause, the recursive reference to WITH query \"" + name
                            + "\" must be at the top level of its right-hand SELECT");
        }
        if (select.distinct() || !select.groupBy().isEmpty() || select.having() != null) {
            throw SqlException.notSupported("SEARCH or CYCLE with a recursive term that groups its rows");
        }
    }

    private static Column column(Output output) {
        Operand value = output.operand();
        return new Column(
                output.name(),
                new Variable.Computed(output.name(), value.isUnknown() ? SqlType.of(Types.TEXT) : value.type()),
                value.fields());
    }

    /// The reference must not stand where more rows from it could mean fewer rows of the result.
    private void checkPlace(LogicalPlan plan, @Nullable String obstacle) {
        if (obstacle != null
                && plan instanceof LogicalPlan.CommonScan scan
                && scan.table().equals(working)) {
            throw misplaced("within " + obstacle);
        }
        List<LogicalPlan> inputs = Plans.inputs(plan);
        for (int i = 0; i < inputs.size(); i++) {
            boolean right = i > 0;
            checkPlace(
                    inputs.get(i),
                    switch (plan) {
                        case LogicalPlan.Join join
                        when join.kind() == LogicalPlan.JoinKind.FULL
                                || (right && join.kind() == LogicalPlan.JoinKind.LEFT) -> "an outer join";
                        case LogicalPlan.SetOperation set
                        when set.all() || (right && set.kind() == LogicalPlan.SetKind.EXCEPT) ->
                            set.kind().name();
                        default -> obstacle;
                    });
        }
    }

    private static void checkResultClauses(Query query) {
        if (!query.orderBy().isEmpty()) {
            throw notImplemented(
                    "ORDER BY", query.orderBy().getFirst().expression().position());
        }
        if (query.offset() != null) {
            throw notImplemented("OFFSET", query.offset().position());
        }
        if (query.limit() != null) {
            throw notImplemented("LIMIT", query.limit().position());
        }
        if (!query.locking().isEmpty()) {
            throw notImplemented("FOR UPDATE/SHARE", 0);
        }
    }

    private static SqlException notImplemented(String clause, int at) {
        return new SqlException(FEATURE_NOT_SUPPORTED, clause + " in a recursive query is not implemented").at(at);
    }

    private SqlException misplaced(String where) {
        return new SqlException(
                        INVALID_RECURSION, "recursive reference to query \"" + name + "\" must not appear " + where)
                .at(position);
    }
}
