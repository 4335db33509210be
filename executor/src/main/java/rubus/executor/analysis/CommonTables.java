package rubus.executor.analysis;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DUPLICATE_ALIAS;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.CommonTable;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.TableReference;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// WITH queries. One that is used once and has no side effects is planned as if it were written where it is used.
/// The rows of any other are computed once.
final class CommonTables {
    /// A WITH query in sight, linked to those declared before it.
    static final class Entry {
        private final With.CommonTable syntax;
        private final Declaration declaration;
        private final @Nullable Entry previous;

        /// Present while the query is being analyzed.
        private @Nullable RecursiveQuery underWay;

        private @Nullable Relation rows;

        /// Null if each use gets a plan of its own.
        private @Nullable CommonTable shared;

        private @Nullable Scope definition;
        private boolean used;

        private Entry(With.CommonTable syntax, Declaration declaration, @Nullable Entry previous) {
            this.syntax = syntax;
            this.declaration = declaration;
            this.previous = previous;
        }
    }

    /// One WITH clause.
    static final class Declaration {
        /// Each comes after those that it reads.
        private final List<Entry> analyzed = new ArrayList<>();

        private @Nullable Entry innermostUnderWay;
        private Scope scope;

        private Declaration(Scope scope) {
            this.scope = scope;
        }

        /// The scope with the clause's queries in sight.
        Scope scope() {
            return scope;
        }

        /// The plan of the statement that the clause belongs to, with the queries whose rows it shares.
        LogicalPlan around(LogicalPlan body) {
            LogicalPlan plan = body;
            for (Entry entry : analyzed.reversed()) {
                Relation rows = requireNonNull(entry.rows);
                if (entry.shared != null && (entry.used || entry.shared.written() != null)) {
                    plan = new LogicalPlan.With(
                            plan, entry.shared, new LogicalPlan.Branch(rows.plan(), Column.variables(rows.columns())));
                }
            }
            return plan;
        }
    }

    private final Analysis analysis;

    /// The queries that have been seen to be used more than once, by identity.
    private final Set<With.CommonTable> reused = Collections.newSetFromMap(new IdentityHashMap<>());

    private boolean inlinedWrongly;

    CommonTables(Analysis analysis) {
        this.analysis = analysis;
    }

    /// Whether a second use came after the first was inlined, so that the analysis must be done again.
    boolean inlinedWrongly() {
        return inlinedWrongly;
    }

    void learnFrom(CommonTables earlierAttempt) {
        reused.addAll(earlierAttempt.reused);
    }

    Declaration declare(With with, Scope start) {
        Declaration declaration = new Declaration(start);
        List<Entry> entries = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (With.CommonTable table : with.tables()) {
            Identifier name = table.name();
            if (!names.add(name.name())) {
                throw new SqlException(
                                DUPLICATE_ALIAS, "WITH query name \"" + name.name() + "\" specified more than once")
                        .at(name.position());
            }
            Entry entry = new Entry(table, declaration, declaration.scope.commonTable());
            entry.definition = with.recursive() ? null : declaration.scope;
            entries.add(entry);
            declaration.scope = declaration.scope.with(entry);
        }
        entries.forEach(this::rowsOf);
        return declaration;
    }

    /// The rows of the WITH query that a name in FROM stands for; null if it stands for none.
    @Nullable
    Relation use(QualifiedName name, String alias, Scope scope) {
        for (Entry entry = scope.commonTable(); entry != null && name.schema() == null; entry = entry.previous) {
            if (entry.syntax.name().name().equals(name.name())) {
                return use(entry, alias, scope, name.position());
            }
        }
        return null;
    }

    private Relation use(Entry entry, String alias, Scope scope, int position) {
        if (entry.underWay != null) {
            if (entry.declaration.innermostUnderWay != entry) {
                throw new SqlException(FEATURE_NOT_SUPPORTED, "mutual recursion between WITH items is not implemented")
                        .at(entry.syntax.name().position());
            }
            return entry.underWay.reference(alias, scope, position);
        }
        Relation rows = rowsOf(entry);
        if (entry.syntax.statement() instanceof Modification write
                && write.returning().isEmpty()) {
            throw new SqlException(
                            FEATURE_NOT_SUPPORTED,
                            "WITH query \"" + entry.syntax.name().name() + "\" does not have a RETURNING clause")
                    .at(position);
        }
        boolean first = !entry.used;
        entry.used = true;
        if (entry.shared == null) {
            if (first) {
                return rows;
            }
            if (Boolean.FALSE.equals(entry.syntax.materialized())) {
                return analysis.again(() -> analyze(entry));
            }
            reused.add(entry.syntax);
            inlinedWrongly = true;
            entry.shared = new CommonTable(entry.syntax.name().name(), null);
        }
        List<Column> columns = Column.copies(rows.columns());
        return new Relation(
                new LogicalPlan.CommonScan(
                        entry.shared,
                        alias,
                        Column.variables(columns),
                        List.copyOf(Plans.outerVariables(rows.plan())),
                        false),
                columns);
    }

    /// A query of a recursive WITH may be needed by one that is declared before it.
    private Relation rowsOf(Entry entry) {
        if (entry.rows == null) {
            entry.rows = analyze(entry);
            entry.declaration.analyzed.add(entry);
        }
        return entry.rows;
    }

    private Relation analyze(Entry entry) {
        With.CommonTable table = entry.syntax;
        Declaration declaration = entry.declaration;
        Scope around = Objects.requireNonNullElse(entry.definition, declaration.scope);
        Scope start = around.subquery();
        RecursiveQuery recursion = new RecursiveQuery(analysis, table, start.level());
        Entry interrupted = declaration.innermostUnderWay;
        entry.underWay = recursion;
        declaration.innermostUnderWay = entry;
        TableReference written = null;
        Relation rows;
        switch (table.statement()) {
            case Query query ->
                rows = analysis.queries
                        .analyze(query, start, entry.definition == null ? recursion : null)
                        .resolved(analysis.coercion);
            case Modification modification -> {
                if (around.outer() != null) {
                    throw new SqlException(
                                    FEATURE_NOT_SUPPORTED,
                                    "WITH clause containing a data-modifying statement must be at the top level")
                            .at(table.name().position());
                }
                ModificationAnalyzer write = new ModificationAnalyzer(analysis, modification, start);
                rows = write.analyze();
                written = write.target();
            }
        }
        if ((table.search() != null || table.cycle() != null) && !recursion.refersToItself()) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "WITH query is not recursive")
                    .at(table.name().position());
        }
        entry.underWay = null;
        declaration.innermostUnderWay = interrupted;
        if (written != null
                || recursion.refersToItself()
                || Boolean.TRUE.equals(table.materialized())
                || reused.contains(table)
                || Plans.isVolatile(rows.plan())) {
            entry.shared = new CommonTable(table.name().name(), written);
        }
        return new Relation(rows.plan(), named(rows.columns(), table));
    }

    static List<Column> named(List<Column> columns, With.CommonTable table) {
        Identifier name = table.name();
        return Column.renamed(columns, table.columns(), "WITH query \"" + name.name() + '"', name.position());
    }
}
