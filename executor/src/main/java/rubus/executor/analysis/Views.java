package rubus.executor.analysis;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INVALID_OBJECT_DEFINITION;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// Puts the queries of views in the place of their names.
final class Views {
    private final Analysis analysis;
    private Map<ViewQuery, Query> parsed = new HashMap<>();
    private final Set<Integer> expanded = new HashSet<>();

    /// The views whose queries are being analyzed, the innermost first.
    private final Deque<TableDescriptor> open = new ArrayDeque<>();

    Views(Analysis analysis) {
        this.analysis = analysis;
    }

    /// What an attempt learns about WITH queries goes by their nodes, so the next must see the same ones.
    void learnFrom(Views earlierAttempt) {
        parsed = earlierAttempt.parsed;
        open.addAll(earlierAttempt.open);
    }

    /// An analysis that is within a materialized view from the start.
    static Analysis refreshing(TableDescriptor view, FunctionContext context) {
        Analysis analysis = new Analysis(context, List.of());
        analysis.views.open.push(view);
        return analysis;
    }

    boolean isWithinAny() {
        return !open.isEmpty();
    }

    boolean isWithin(TableDescriptor view) {
        return open.stream().anyMatch(outer -> outer.oid() == view.oid());
    }

    Query queryOf(TableDescriptor view) {
        return parsed.computeIfAbsent(
                requireNonNull(view.definition().view()),
                query -> analysis.syntax().query(query.text()));
    }

    /// Analyzes a part of a view's query, in which relations are named as [ViewQuery] says.
    <T> T within(TableDescriptor view, Supplier<T> part) {
        if (isWithin(view)) {
            throw recursion(view);
        }
        open.push(view);
        int mark = analysis.mentions.size();
        T result = analysis.rights.within(view, () -> analysis.resolver.inStoredText(part));
        analysis.mentionsSince(mark).clear();
        open.pop();
        return result;
    }

    /// The relation that a name in FROM stands for, locked.
    TableDescriptor find(QualifiedName name, LockMode mode) {
        if (isByOid(name)) {
            return analysis.openTable(Integer.parseUnsignedInt(name.name()), mode);
        }
        if (open.isEmpty()) {
            analysis.context.catalog().requireUsage(name.schema());
        }
        boolean inBuiltIn = !open.isEmpty() && name.schema() == null;
        return analysis.openTable(inBuiltIn ? QualifiedName.system(name.name(), 0) : name, mode);
    }

    /// The alias as it applies to the columns that the relation has now. Nothing can name those that are newer than the
    /// view.
    FromItem.@Nullable Alias alias(QualifiedName name, FromItem.@Nullable Alias written, TableDescriptor table) {
        if (written == null || !isByOid(name)) {
            return written;
        }
        List<Identifier> names = written.columns();
        return new FromItem.Alias(
                written.name(),
                table.liveColumns().stream()
                        .map(column -> column.index() < names.size()
                                ? names.get(column.index())
                                : new Identifier(column.asDropped().name(), 0))
                        .toList());
    }

    static SqlException recursion(TableDescriptor view) {
        return new SqlException(
                INVALID_OBJECT_DEFINITION, "infinite recursion detected in rules for relation \"" + view.name() + '"');
    }

    /// The rows of a view, such that no condition from outside sees those that a security barrier hides.
    static LogicalPlan fenced(LogicalPlan rows, TableDescriptor view) {
        Expression none = Expression.Constant.nullOf(SqlType.of(Types.INT8));
        return ViewQuery.SECURITY_BARRIER.valueIn(view.options(), false)
                ? new LogicalPlan.Limit(rows, none, none, List.of())
                : rows;
    }

    /// What EXPLAIN is to call a relation.
    static String label(String alias, TableDescriptor table) {
        return ViewQuery.isPlaceholder(alias, table.oid()) ? table.name() : alias;
    }

    /// Whether a relation is read through its query. A trace needs no more of a view than its columns.
    boolean expands(TableDescriptor relation) {
        ViewQuery query = relation.definition().view();
        if (query == null || analysis.trace != null) {
            return false;
        }
        if (!query.isPopulated()) {
            throw new SqlException(
                            OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "materialized view \"" + relation.name() + "\" has not been populated")
                    .hint("Use the REFRESH MATERIALIZED VIEW command.");
        }
        return relation.kind() == RelationKind.VIEW;
    }

    /// The rows of a view's query, with the view's columns.
    AnalyzedQuery rows(TableDescriptor view) {
        Supplier<AnalyzedQuery> analyze =
                () -> within(view, () -> analysis.queries.analyze(queryOf(view), Scope.ofStatement(false)));
        AnalyzedQuery query = expanded.add(view.oid()) ? analyze.get() : analysis.again(analyze);
        List<Output> outputs = view.columns().stream()
                .map(column -> new Output(column.name(), fit(valueOf(column, view, query.outputs()), column.type())))
                .toList();
        return new AnalyzedQuery(fenced(query.plan(), view), outputs, query.lockable());
    }

    private static Operand valueOf(ColumnDescriptor column, TableDescriptor view, List<Output> outputs) {
        if (!view.relation().isBuiltIn()) {
            return outputs.get(column.index()).operand();
        }
        return outputs.stream()
                .filter(output -> output.name().equals(column.name()))
                .map(Output::operand)
                .findFirst()
                .orElse(new Operand.Null(0));
    }

    private Operand fit(Operand value, SqlType type) {
        return value.type().equals(type) ? value : Operand.of(analysis.coercion.explicit(value, type, 0), 0);
    }

    private boolean isByOid(QualifiedName name) {
        return !open.isEmpty() && ViewQuery.BY_OID.equals(name.schema());
    }
}
