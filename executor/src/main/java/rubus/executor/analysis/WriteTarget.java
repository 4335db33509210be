package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.system.Access;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.QueryBody;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;

/// What a write names: a table, or a view that passes the write on to the one relation that it reads.
///
/// Through views it is still the table that is written. Their columns are computed from its rows, and their conditions
/// choose the rows to change and check those that come out. A view with an INSTEAD OF trigger counts as the table.
final class WriteTarget {
    /// @param query tells which columns of its base the view's are
    private record Layer(TableDescriptor view, TracedQuery query) {
        /// The indexes of the view's columns that are any of these columns of its base.
        Set<Integer> standingFor(Set<Integer> below) {
            return view.columns().stream()
                    .map(ColumnDescriptor::index)
                    .filter(index ->
                            Stream.ofNullable(query.baseColumn(index)).anyMatch(base -> below.contains(base.index())))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }

    /// One view over particular rows.
    private record Step(TableDescriptor view, Expression condition, List<LogicalPlan.Assignment> computed) {}

    /// The named relation's columns, given rows of the table.
    record Exposed(Source source, List<Step> steps) {
        /// The rows with those columns.
        LogicalPlan above(LogicalPlan rows) {
            return stack(rows, (input, _) -> input);
        }

        /// The same, but only the rows that the views show.
        LogicalPlan visible(LogicalPlan rows) {
            return stack(rows, (input, step) -> Views.fenced(Nodes.filter(input, step.condition), step.view));
        }

        /// A value that uses those columns, for a place where only the table's are at hand.
        Expression bind(Expression value) {
            Expression bound = value;
            for (Step step : steps.reversed()) {
                for (LogicalPlan.Assignment column : step.computed) {
                    if (Expressions.variables(bound).contains(column.variable())) {
                        bound = new Expression.Let(column.variable(), column.value(), bound);
                    }
                }
            }
            return bound;
        }

        private LogicalPlan stack(LogicalPlan rows, BiFunction<LogicalPlan, Step, LogicalPlan> restriction) {
            LogicalPlan plan = rows;
            for (Step step : steps) {
                plan = restriction.apply(plan, step);
                plan = step.computed.isEmpty() ? plan : new LogicalPlan.Project(plan, step.computed);
            }
            return plan;
        }
    }

    private final Analysis analysis;
    private final Modification statement;
    private final TableDescriptor named;
    private final TableReference table;

    /// From the named view down.
    private final List<Layer> layers = new ArrayList<>();

    /// One for each layer's view, and a last one for the table.
    private final List<Rights.Use> uses = new ArrayList<>();

    WriteTarget(Analysis analysis, Modification statement) {
        this.analysis = analysis;
        this.statement = statement;
        this.named = analysis.views.find(statement.table().name(), LockMode.ROW_EXCLUSIVE);
        TableDescriptor relation = named;
        uses.add(analysis.rights.use(named.relation()));
        while (relation.kind() == RelationKind.VIEW
                && !relation.relation().isBuiltIn()
                && !isWrittenByTrigger(relation)) {
            layers.add(layer(relation));
            relation = analysis.openTable(layers.getLast().query.base().oid(), LockMode.ROW_EXCLUSIVE);
            rubus.catalog.schema.Relation base = relation.relation();
            uses.add(analysis.rights.within(layers.getLast().view, () -> analysis.rights.use(base)));
        }
        requireWritable(relation);
        FromItem.Alias alias = statement.table().alias();
        this.table = new TableReference(
                relation,
                alias == null || !layers.isEmpty() ? relation.name() : alias.name(),
                false,
                (layers.isEmpty()
                                ? statement.table()
                                : (FromItem.Table)
                                        select(layers.getLast()).from().getFirst())
                        .name()
                        .only());
    }

    TableReference table() {
        return table;
    }

    /// Notes that the write needs a privilege on the table and on each view above it.
    void needs(Privilege privilege) {
        uses.forEach(use -> use.needs(privilege));
    }

    /// The same, on a column of the table and on those of the views that stand for it.
    void needs(Privilege privilege, int column) {
        uses.getLast().needs(privilege, column + 1);
        Set<Integer> standingFor = Set.of(column);
        for (int level = layers.size() - 1; level >= 0; level--) {
            standingFor = layers.get(level).standingFor(standingFor);
            for (int index : standingFor) {
                uses.get(level).needs(privilege, index + 1);
            }
        }
    }

    /// The rows that an update or delete chooses from. Those of a view with triggers have no address.
    LogicalPlan scan() {
        if (table.table().kind() != RelationKind.VIEW) {
            analysis.claimRows(table.table(), RowLockMode.UPDATE, WaitPolicy.WAIT);
            return new LogicalPlan.Scan(table);
        }
        Relation rows = analysis.views.rows(table.table()).resolved(analysis.coercion);
        List<LogicalPlan.Assignment> columns = new ArrayList<>();
        rows.columns()
                .forEach(column ->
                        columns.add(new LogicalPlan.Assignment(table.column(columns.size()), column.variable())));
        columns.add(new LogicalPlan.Assignment(
                table.ctid(), Expression.Constant.nullOf(table.ctid().type())));
        return new LogicalPlan.Project(rows.plan(), columns);
    }

    LogicalPlan delete(LogicalPlan rows) {
        needs(Privilege.DELETE);
        return new LogicalPlan.Delete(table, rows);
    }

    /// The names of the columns that an INSERT without a list of them fills.
    List<String> columnNames() {
        return named.liveColumns().stream().map(ColumnDescriptor::name).toList();
    }

    /// The table's column behind one of the named relation's, with the default that applies.
    ColumnDescriptor column(String name) {
        ColumnDescriptor column = named.requireColumn(name);
        for (Layer layer : layers) {
            ColumnDescriptor below = layer.query.baseColumn(column.index());
            if (below == null) {
                throw new SqlException(
                                FEATURE_NOT_SUPPORTED,
                                "cannot " + verb() + " column \"" + column.name() + "\" of view \"" + layer.view.name()
                                        + '"')
                        .detail("View columns that are not columns of their base relation are not updatable.");
            }
            column = below;
        }
        return withDefault(column);
    }

    /// A column of the table, with the default of the outermost view that has one for it.
    ColumnDescriptor withDefault(ColumnDescriptor column) {
        ColumnDescriptor result = column;
        Set<Integer> standingFor = Set.of(column.index());
        for (Layer layer : layers.reversed()) {
            standingFor = layer.standingFor(standingFor);
            for (int index : standingFor) {
                ColumnDescriptor own = layer.view.columns().get(index);
                result = own.defaultValue() == null ? result : column.withDefault(own.defaultValue());
            }
        }
        return result;
    }

    /// Each call makes variables and subqueries of its own.
    Exposed expose(TableReference rows) {
        analysis.rights.standsFor(uses.getLast(), rows);
        if (layers.isEmpty()) {
            return new Exposed(Source.ofTable(rows, statement.table().alias()), List.of());
        }
        List<Step> steps = new ArrayList<>();
        List<Column> columns = Source.ofTable(rows, null).columns();
        TableReference below = rows;
        for (Layer layer : layers.reversed()) {
            Source source = source(layer, below, below == rows ? null : columns);
            columns = analysis.views.within(layer.view, () -> addStep(layer, source, steps));
            analysis.rights.standsFor(uses.get(layers.indexOf(layer)), columns);
            below = new TableReference(layer.view, layer.view.name(), false);
        }
        return new Exposed(Source.ofView(below, columns, statement.table().alias()), steps);
    }

    /// The rows that a write puts out, with the columns of `exposed` and checked as the views ask.
    ///
    /// @param isReturned whether anything reads them afterwards
    LogicalPlan checked(LogicalPlan write, Exposed exposed, boolean isReturned) {
        Set<Integer> checked = statement instanceof Modification.Delete ? Set.of() : checkedViews();
        LogicalPlan plan = exposed.stack(
                write,
                (input, step) ->
                        checked.contains(step.view.oid()) ? new LogicalPlan.Filter(input, check(step)) : input);
        if (isReturned) {
            return plan;
        }
        // A condition that the planner cannot see through keeps the checks running.
        return checked.isEmpty()
                ? write
                : new LogicalPlan.Filter(
                        plan,
                        analysis.coercion.intrinsic(Intrinsic.DISCARD, List.of(), Expression.Constant.TRUE.type()));
    }

    /// A cascaded option reaches all the views below its own.
    private Set<Integer> checkedViews() {
        Set<Integer> views = new HashSet<>();
        boolean cascades = false;
        for (Layer layer : layers) {
            String option = layer.view.options().get(ViewQuery.CHECK_OPTION);
            cascades |= "cascaded".equals(option);
            if (cascades || option != null) {
                views.add(layer.view.oid());
            }
        }
        return views;
    }

    private Expression check(Step step) {
        List<Expression> arguments =
                new ArrayList<>(List.of(analysis.coercion.constant(step.view.name(), SqlType.of(Types.TEXT))));
        if (Access.of(analysis.context).has(table.table().relation(), Privilege.SELECT)) {
            table.table().liveColumns().forEach(column -> arguments.add(table.column(column.index())));
        }
        Expression violation =
                analysis.coercion.intrinsic(Intrinsic.REJECT_ROW, arguments, Expression.Constant.TRUE.type());
        return Nodes.ifThenElse(step.condition, Expression.Constant.TRUE, violation);
    }

    /// The one item in a view's FROM.
    ///
    /// @param columns those of `below` if it is a view
    private Source source(Layer layer, TableReference below, @Nullable List<Column> columns) {
        FromItem.Table item = (FromItem.Table) select(layer).from().getFirst();
        FromItem.Alias alias =
                analysis.views.within(layer.view, () -> analysis.views.alias(item.name(), item.alias(), below.table()));
        return columns == null ? Source.ofTable(below, alias) : Source.ofView(below, columns, alias);
    }

    private List<Column> addStep(Layer layer, Source source, List<Step> steps) {
        Scope scope = Scope.ofStatement(false).seeing(List.of(source));
        scope.level().sources.add(source);
        List<Output> outputs =
                new TargetList(analysis, scope.in(Clause.SELECT), select(layer).targets()).outputs();
        List<LogicalPlan.Assignment> computed = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (ColumnDescriptor column : layer.view.columns()) {
            Expression value =
                    analysis.coercion.resolved(outputs.get(column.index()).operand());
            Variable variable =
                    value instanceof Variable passed ? passed : new Variable.Computed(column.name(), value.type());
            if (!variable.equals(value)) {
                computed.add(new LogicalPlan.Assignment(variable, value));
            }
            columns.add(new Column(column.name(), variable));
        }
        steps.add(new Step(
                layer.view,
                analysis.expressions(scope.in(Clause.WHERE))
                        .condition("WHERE", select(layer).where()),
                computed));
        return columns;
    }

    private QueryBody.Select select(Layer layer) {
        return (QueryBody.Select) analysis.views.queryOf(layer.view).body();
    }

    private Layer layer(TableDescriptor view) {
        if (statement instanceof Modification.Merge) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot execute MERGE on relation \"" + view.name() + '"')
                    .detail(view.kind().notSupportedDetail());
        }
        if (layers.stream().anyMatch(layer -> layer.view.oid() == view.oid())) {
            throw Views.recursion(view);
        }
        TracedQuery query = TracedQuery.of(view, analysis.context);
        String obstacle = statement instanceof Modification.Delete ? query.obstacle() : query.obstacleToValues();
        if (obstacle != null) {
            throw new SqlException(
                            OBJECT_NOT_IN_PREREQUISITE_STATE, "cannot " + verb() + " view \"" + view.name() + '"')
                    .detail(obstacle)
                    .hint("Give the view an INSTEAD OF trigger.");
        }
        return new Layer(view, query);
    }

    private void requireWritable(TableDescriptor relation) {
        if (relation.isWritable() || isWrittenByTrigger(relation) || analysis.views.isWithin(relation)) {
            return;
        }
        String noun = relation.kind() == RelationKind.VIEW ? "view" : "table";
        throw relation.kind() == RelationKind.SEQUENCE || relation.kind() == RelationKind.MATERIALIZED_VIEW
                ? new SqlException(
                        WRONG_OBJECT_TYPE, "cannot change " + relation.kind().noun() + " \"" + relation.name() + '"')
                : new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied for " + noun + " " + relation.name())
                        .detail("System relations cannot be changed directly.");
    }

    private boolean isWrittenByTrigger(TableDescriptor relation) {
        return switch (statement) {
            case Modification.Insert _ -> relation.definition().hasTriggerInsteadOf(TriggerDescriptor.Event.INSERT);
            case Modification.Update _ -> relation.definition().hasTriggerInsteadOf(TriggerDescriptor.Event.UPDATE);
            case Modification.Delete _ -> relation.definition().hasTriggerInsteadOf(TriggerDescriptor.Event.DELETE);
            case Modification.Merge _ -> false;
        };
    }

    private String verb() {
        return statement instanceof Modification.Insert
                ? "insert into"
                : statement instanceof Modification.Delete ? "delete from" : "update";
    }
}
