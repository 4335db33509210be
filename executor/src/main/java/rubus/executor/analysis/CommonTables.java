package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DUPLICATE_ALIAS;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Plans;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;

/// WITH queries. Each use gets a plan of its own, as if the query were written there.
final class CommonTables {
    /// A WITH query in sight, linked to those declared before it.
    static final class Entry {
        private final With.CommonTable table;
        private final @Nullable Entry previous;
        /// Null while a recursive WITH has yet to define the name.
        private final @Nullable Scope definition;
        /// The plan from checking the definition, which serves the first use.
        private @Nullable Relation unused;

        private Entry(With.CommonTable table, @Nullable Entry previous, @Nullable Scope definition) {
            this.table = table;
            this.previous = previous;
            this.definition = definition;
        }
    }

    private final Analysis analysis;

    CommonTables(Analysis analysis) {
        this.analysis = analysis;
    }

    /// The scope with the clause's queries in sight.
    Scope declare(With with, Scope start) {
        Scope scope = start;
        Set<String> names = new HashSet<>();
        for (With.CommonTable table : with.tables()) {
            Identifier name = table.name();
            if (!names.add(name.name())) {
                throw new SqlException(
                                DUPLICATE_ALIAS, "WITH query name \"" + name.name() + "\" specified more than once")
                        .at(name.position());
            }
            scope = with.recursive() ? scope.with(new Entry(table, scope.commonTable(), null)) : scope;
        }
        for (With.CommonTable table : with.tables()) {
            Entry entry = new Entry(table, scope.commonTable(), scope);
            entry.unused = analyze(table, scope);
            scope = scope.with(entry);
        }
        return scope;
    }

    /// The rows of the WITH query that a name in FROM stands for; null if it stands for none.
    @Nullable
    Relation use(QualifiedName name, Scope scope) {
        for (Entry entry = scope.commonTable(); entry != null && name.schema() == null; entry = entry.previous) {
            if (entry.table.name().name().equals(name.name())) {
                return use(entry, name.position());
            }
        }
        return null;
    }

    private Relation use(Entry entry, int position) {
        Scope definition = entry.definition;
        if (definition == null) {
            throw SqlException.notSupported("a recursive WITH query").at(position);
        }
        Relation first = entry.unused;
        entry.unused = null;
        if (first != null) {
            return first;
        }
        Relation again = analysis.again(() -> analyze(entry.table, definition));
        if (Plans.isVolatile(again.plan())) {
            throw SqlException.notSupported("using a volatile WITH query more than once")
                    .at(position);
        }
        return again;
    }

    private Relation analyze(With.CommonTable table, Scope scope) {
        Identifier name = table.name();
        if (!(table.statement() instanceof Query query)) {
            throw SqlException.notSupported("a data-modifying statement in WITH")
                    .at(name.position());
        }
        Relation rows = analysis.queries.analyze(query, scope.subquery()).resolved(analysis.coercion);
        return new Relation(
                rows.plan(),
                Column.renamed(rows.columns(), table.columns(), "WITH query \"" + name.name() + '"', name.position()));
    }
}
