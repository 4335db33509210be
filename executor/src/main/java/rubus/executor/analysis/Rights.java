package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Requirement;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;

/// Collects the privileges that a statement needs. They are checked when it is run, not now, so that one can prepare a
/// statement or define a view without them.
final class Rights {
    /// Whose text is being analyzed.
    ///
    /// @param view 0 for the statement's own
    private record Author(int view, int role) {}

    /// One mention of a relation. Each is checked alone.
    static final class Use {
        private final Author author;
        private final Relation relation;
        private final Map<Privilege, Set<Integer>> columns = new EnumMap<>(Privilege.class);

        private Use(Author author, Relation relation) {
            this.author = author;
            this.relation = relation;
        }

        /// Notes that a privilege is needed on no column in particular.
        void needs(Privilege privilege) {
            columns.computeIfAbsent(privilege, _ -> new HashSet<>());
        }

        void needs(Privilege privilege, int columnNumber) {
            columns.computeIfAbsent(privilege, _ -> new HashSet<>()).add(columnNumber);
        }
    }

    private record ViewColumn(Use view, int number) {}

    private final List<Use> uses = new ArrayList<>();
    private final Map<TableReference, Use> tables = new HashMap<>();
    private final Map<Variable, List<ViewColumn>> viewColumns = new HashMap<>();
    private final Map<TableReference, List<Use>> viewsOver = new HashMap<>();
    private Author author = new Author(0, Requirement.CURRENT_ROLE);

    /// Analyzes a part of a view's query, for which the privileges of its owner count unless it says otherwise.
    <T> T within(TableDescriptor view, Supplier<T> part) {
        boolean asInvoker = ViewQuery.SECURITY_INVOKER.valueIn(view.options(), false);
        Author outer = author;
        author = new Author(
                view.oid(),
                asInvoker ? Requirement.CURRENT_ROLE : view.relation().owner());
        try {
            return part.get();
        } finally {
            author = outer;
        }
    }

    Use use(Relation relation) {
        uses.add(new Use(author, relation));
        return uses.getLast();
    }

    /// Says that reading the columns of `table` is part of a use.
    void standsFor(Use use, TableReference table) {
        tables.put(table, use);
    }

    /// Says that reading these variables is reading the columns of a view.
    void standsFor(Use view, List<Column> columns) {
        for (int i = 0; i < columns.size(); i++) {
            viewColumns
                    .computeIfAbsent(columns.get(i).variable(), _ -> new ArrayList<>())
                    .add(new ViewColumn(view, i + 1));
        }
    }

    /// Notes a table in FROM.
    void scans(TableReference table) {
        Use use = use(table.table().relation());
        use.needs(Privilege.SELECT);
        standsFor(use, table);
    }

    /// Notes a view in FROM.
    ///
    /// @param lockable the tables whose rows a locking clause on the view would lock
    void scans(Relation view, List<Column> columns, List<RowLocks.Candidate> lockable) {
        Use use = use(view);
        use.needs(Privilege.SELECT);
        standsFor(use, columns);
        lockable.forEach(below ->
                viewsOver.computeIfAbsent(below.table(), _ -> new ArrayList<>()).add(use));
    }

    /// Notes that the text uses a column's value. Any system column needs the privilege on the whole table.
    void reads(Variable variable) {
        for (ViewColumn column : viewColumns.getOrDefault(variable, List.of())) {
            if (column.view.author.equals(author)) {
                column.view.needs(Privilege.SELECT, column.number);
            }
        }
        if (variable instanceof Variable.Column(TableReference table, Attribute attribute)
                && tables.containsKey(table)) {
            tables.get(table).needs(Privilege.SELECT, attribute instanceof Attribute.Value(int index) ? index + 1 : -1);
        }
    }

    void locksRowsOf(TableReference table) {
        Stream.concat(viewsOver.getOrDefault(table, List.of()).stream(), Stream.ofNullable(tables.get(table)))
                .forEach(use -> use.needs(Privilege.UPDATE));
    }

    List<Requirement> requirements() {
        return uses.stream()
                .flatMap(use -> use.columns.entrySet().stream()
                        .map(need -> new Requirement(
                                use.author.role, use.relation, need.getKey(), Set.copyOf(need.getValue()))))
                .toList();
    }
}
