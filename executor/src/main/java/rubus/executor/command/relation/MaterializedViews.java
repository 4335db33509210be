package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.TracedQuery;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.deparse.StoredQueries;
import rubus.executor.operator.Execution;
import rubus.executor.plan.Plan;
import rubus.executor.plan.Planner;
import rubus.executor.syntax.tree.Definition;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Vector;

/// CREATE and REFRESH MATERIALIZED VIEW.
public final class MaterializedViews {
    private final CommandContext context;
    private final CatalogEditor editor;
    private final CreateTableCommand tables;

    public MaterializedViews(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.tables = new CreateTableCommand(context);
    }

    /// The number of rows; null if it was not filled.
    public @Nullable Long create(Definition.CreateTableAs statement) {
        ViewCommands views = new ViewCommands(context);
        TracedQuery query = views.trace(statement.query(), RelationKind.MATERIALIZED_VIEW);
        StoredQueries.Stored stored = StoredQueries.store(query, context);
        TableDefinition table = tables.describe(statement, query.columns(), RelationKind.MATERIALIZED_VIEW);
        if (table == null) {
            return null;
        }
        TableDescriptor view = tables.finish(
                table.withView(new ViewQuery(editor.newOid(), stored.text(), statement.withData())), statement.table());
        views.recordUses(view, stored);
        return statement.withData() ? fill(view) : null;
    }

    public void refresh(Definition.Refresh statement) {
        Targets targets = new Targets(context);
        Relation relation = targets.require(
                statement.name(), statement.concurrently() ? LockMode.EXCLUSIVE : LockMode.ACCESS_EXCLUSIVE, true);
        if (relation.kind() != RelationKind.MATERIALIZED_VIEW) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "\"" + relation.name() + "\" is not a materialized view");
        }
        if (context.segment() != FunctionContext.COORDINATOR && context.engine().segmentCount() > 1) {
            throw SqlException.notSupported("REFRESH on one of several segments");
        }
        TableDescriptor view = targets.changeable(relation, "REFRESH MATERIALIZED VIEW");
        ViewQuery query = requireNonNull(view.definition().view());
        if (statement.concurrently()) {
            requireConcurrency(view, query, statement.withData());
            deleteRows(view);
        } else {
            view = editor.alter(
                    view,
                    view.definition()
                            .withView(query.populated(statement.withData()))
                            .withNewFiles(editor::newOid));
            view.storage().create(context.transaction());
        }
        if (statement.withData()) {
            fill(view);
        }
    }

    private static void requireConcurrency(TableDescriptor view, ViewQuery query, boolean withData) {
        if (!query.isPopulated()) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "CONCURRENTLY cannot be used when the materialized view is not populated");
        }
        if (!withData) {
            throw new SqlException(SYNTAX_ERROR, "CONCURRENTLY and WITH NO DATA options cannot be used together");
        }
        if (view.indexes().stream()
                .noneMatch(index -> index.unique()
                        && index.isValid()
                        && index.isPlain()
                        && index.traits().predicate() == null)) {
            throw new SqlException(
                            OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot refresh materialized view \""
                                    + view.relation().qualifiedName() + "\" concurrently")
                    .hint(
                            "Create a unique index with no WHERE clause on one or more columns of the materialized view.");
        }
    }

    /// Readers go on seeing the old rows until the commit.
    private void deleteRows(TableDescriptor view) {
        Vector[] none = {};
        Plan plan = Planner.plan(Analyzer.deleteAll(view, context), none, context);
        try (Snapshot snapshot = plan.statement().takeSnapshot(context.transaction());
                Execution execution = new Execution(plan, context)) {
            execution.start(snapshot, none);
            while (execution.next() != null) {
                context.cancellation().check();
            }
        }
        context.transaction().advanceCommand();
    }

    private long fill(TableDescriptor view) {
        Vector[] none = {};
        return context.runRestrictedAs(
                view.relation().owner(),
                () -> tables.fill(view, Planner.plan(Analyzer.queryOf(view, context), none, context), none));
    }
}
