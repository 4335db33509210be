package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.executor.analysis.TracedQuery;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.OptionLists;
import rubus.executor.command.common.Targets;
import rubus.executor.deparse.StoredQueries;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.StorageOption;

/// CREATE VIEW, and what a view shares with a materialized one: the query and its dependencies.
public final class ViewCommands {
    private static final List<StorageOption> OPTIONS = List.of(ViewQuery.SECURITY_BARRIER, ViewQuery.SECURITY_INVOKER);

    private final CommandContext context;
    private final CatalogEditor editor;
    private final Targets targets;

    public ViewCommands(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
    }

    public void create(Definition.CreateView statement) {
        if (statement.persistence() == Definition.Persistence.UNLOGGED) {
            throw new SqlException(SYNTAX_ERROR, "views cannot be unlogged because they do not have storage");
        }

        TracedQuery query = trace(statement.query(), RelationKind.VIEW);
        Map<String, String> options = checked(OptionLists.forTable(statement.options()), query);
        List<ColumnDescriptor> columns = columns(query, statement.columns());
        StoredQueries.Stored stored = StoredQueries.store(query, context);
        Definition.Persistence persistence = statement.persistence();
        if (persistence != Definition.Persistence.TEMPORARY && usesTemporary(stored)) {
            context.notice(Notice.notice("view \"" + statement.name().name() + "\" will be a temporary view"));
            persistence = Definition.Persistence.TEMPORARY;
        }
        QualifiedName name = Targets.qualify(statement.name(), persistence);
        TableDescriptor old = statement.replace() ? existing(name) : null;
        TableDescriptor view = old == null
                ? editor.create(new TableDefinition(
                                requireNonNull(targets.newRelation(name, RelationKind.VIEW, false)),
                                0,
                                0,
                                options,
                                columns,
                                List.of(),
                                List.of(),
                                DistributionPolicy.RANDOM,
                                null)
                        .withView(new ViewQuery(editor.newOid(), stored.text(), true)))
                : replace(old, columns, options, stored.text());
        recordUses(view, stored);
    }

    TracedQuery trace(Query query, RelationKind kind) {
        if (query.with().tables().stream().anyMatch(table -> table.statement() instanceof Modification)) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    kind == RelationKind.VIEW
                            ? "views must not contain data-modifying statements in WITH"
                            : "materialized views must not use data-modifying statements in WITH");
        }
        return TracedQuery.of(query, context);
    }

    private boolean usesTemporary(StoredQueries.Stored query) {
        return query.uses().stream()
                .filter(used -> used.kind() == ObjectAddress.Kind.RELATION)
                .flatMap(used -> Stream.ofNullable(context.catalog().relation(used.oid())))
                .anyMatch(relation -> relation.namespace().isTemporary());
    }

    /// Records what a view's query needs, in place of what it needed before.
    void recordUses(TableDescriptor view, StoredQueries.Stored query) {
        if (view.kind() == RelationKind.MATERIALIZED_VIEW && usesTemporary(query)) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "materialized views must not use temporary tables or views");
        }
        Dependencies dependencies = new Dependencies(context);
        dependencies.forget(ruleOf(view));
        dependencies.record(ruleOf(view), List.of(ObjectAddress.ofRelation(view.oid())), Dependency.Strength.INTERNAL);
        dependencies.record(
                ruleOf(view),
                query.uses().stream()
                        .filter(used -> !used.equals(ObjectAddress.ofRelation(view.oid())))
                        .toList(),
                Dependency.Strength.NORMAL);
        // Reading the query back shows that the view can be used, and printed.
        TracedQuery.of(view, context);
    }

    TableDescriptor setOptions(TableDescriptor view, Map<String, String> options) {
        return editor.alter(view, view.definition().withAllOptions(checked(options, TracedQuery.of(view, context))));
    }

    private static ObjectAddress ruleOf(TableDescriptor view) {
        return ObjectAddress.Kind.RULE.address(
                requireNonNull(view.definition().view()).rule());
    }

    private static Map<String, String> checked(Map<String, String> options, TracedQuery query) {
        Map<String, String> checked = new LinkedHashMap<>(options);
        checked.replaceAll(ViewCommands::checkedValue);
        String obstacle = query.obstacleToValues();
        if (checked.containsKey(ViewQuery.CHECK_OPTION) && obstacle != null) {
            throw new SqlException(
                            FEATURE_NOT_SUPPORTED,
                            "WITH CHECK OPTION is supported only on automatically updatable views")
                    .hint(obstacle);
        }
        return checked;
    }

    private static String checkedValue(String option, String value) {
        if (!option.equals(ViewQuery.CHECK_OPTION)) {
            StorageOption.check(OPTIONS, option, value);
            return value;
        }
        if (!value.equalsIgnoreCase("local") && !value.equalsIgnoreCase("cascaded")) {
            throw new SqlException(
                            INVALID_PARAMETER_VALUE, "invalid value for enum option \"" + option + "\": " + value)
                    .detail("Valid values are \"local\" and \"cascaded\".");
        }
        return value.toLowerCase(Locale.ROOT);
    }

    private List<ColumnDescriptor> columns(TracedQuery query, List<Identifier> names) {
        if (names.size() > query.columns().size()) {
            throw new SqlException(SYNTAX_ERROR, "CREATE VIEW specifies more column names than columns");
        }
        return new NewColumns(context).ofQuery(query.columns(), names);
    }

    private @Nullable TableDescriptor existing(QualifiedName name) {
        String schema = targets.creationSchema(name.schema()).name();
        Relation relation = targets.find(
                new QualifiedName(name.database(), schema, name.name(), name.position()),
                LockMode.ACCESS_EXCLUSIVE,
                true);
        if (relation != null && relation.kind() != RelationKind.VIEW) {
            throw Targets.wrongKind(relation, "a view");
        }
        return relation == null ? null : targets.changeable(relation, "CREATE OR REPLACE VIEW");
    }

    /// What reads the view must go on working, so columns may only be added, at the end.
    private TableDescriptor replace(
            TableDescriptor view, List<ColumnDescriptor> columns, Map<String, String> options, String text) {
        if (columns.size() < view.columns().size()) {
            throw new SqlException(INVALID_TABLE_DEFINITION, "cannot drop columns from view");
        }
        TableDefinition definition = view.definition();
        for (ColumnDescriptor column : columns) {
            if (column.index() < view.columns().size()) {
                requireSame(view.columns().get(column.index()), column);
            } else {
                definition = definition.withColumn(column);
            }
        }
        return editor.alter(
                view,
                definition
                        .withAllOptions(options)
                        .withView(new ViewQuery(ruleOf(view).oid(), text, true)));
    }

    private static void requireSame(ColumnDescriptor old, ColumnDescriptor column) {
        if (!old.name().equals(column.name())) {
            throw new SqlException(
                            INVALID_TABLE_DEFINITION,
                            "cannot change name of view column \"" + old.name() + "\" to \"" + column.name() + '"')
                    .hint("Use ALTER VIEW ... RENAME COLUMN ... to change name of view column instead.");
        }
        if (!old.type().equals(column.type())) {
            throw new SqlException(
                    INVALID_TABLE_DEFINITION,
                    "cannot change data type of view column \"" + old.name() + "\" from " + old.type() + " to "
                            + column.type());
        }
    }
}
