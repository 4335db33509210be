package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Firing;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Comments;
import rubus.catalog.type.builtin.Types;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.removal.Removal;
import rubus.executor.command.routine.RoutineCommands;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.RoutineCommand;
import rubus.executor.syntax.tree.TriggerCommand;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// CREATE, ALTER, DROP and COMMENT of triggers, and their enabling and disabling.
public final class TriggerCommands {
    private final CommandContext context;
    private final Catalog catalog;
    private final CatalogEditor editor;
    private final Targets targets;

    public TriggerCommands(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
    }

    public void execute(TriggerCommand command) {
        switch (command) {
            case TriggerCommand.Create create -> create(create);
            case TriggerCommand.Rename rename -> {
                TableDescriptor table = table(rename.table(), LockMode.ACCESS_EXCLUSIVE);
                rename(table, require(table, rename.name()), rename.newName());
            }
            case TriggerCommand.Drop drop -> drop(drop);
            case TriggerCommand.Comment comment ->
                new Comments(context)
                        .set(
                                addressOf(require(
                                        table(comment.table(), LockMode.SHARE_UPDATE_EXCLUSIVE), comment.name())),
                                comment.text());
        }
    }

    /// ALL also covers the checks of foreign keys, from the table and to it.
    void enableOrDisable(TableDescriptor table, AlterAction.SwitchTriggers action) {
        TableDefinition definition = table.definition();
        for (TriggerDescriptor trigger :
                action.name() == null ? definition.triggers() : List.of(require(table, action.name()))) {
            if (!trigger.isInternal()) {
                definition = definition.withTrigger(trigger.with(trigger.name(), action.firing()));
            } else if (action.includesInternal()) {
                definition = definition.withoutTrigger(trigger.oid());
            }
        }
        if (action.includesInternal() && action.firing() == Firing.DISABLED) {
            for (ForeignKey key : Stream.concat(
                            definition.constraints(ForeignKey.class).stream(), table.references().stream())
                    .distinct()
                    .toList()) {
                Access.of(context).requireSuperuser("disable the checks of foreign keys");
                definition = definition.withTrigger(TriggerDescriptor.suspending(editor.newOid(), key));
            }
        }
        editor.alter(table, definition);
    }

    /// Repeats ENABLE or DISABLE on the partitions' copies of a table's triggers and foreign keys.
    void switchCopies(TableDescriptor table, AlterAction.SwitchTriggers action) {
        for (TableDescriptor partition : PartitionTree.children(table, LockMode.SHARE_ROW_EXCLUSIVE, catalog)) {
            if (action.name() == null || require(table, action.name()).forEachRow()) {
                enableOrDisable(partition, action);
                switchCopies(partition, action);
            }
        }
    }

    private void create(TriggerCommand.Create statement) {
        Relation relation = targets.require(
                statement.table(),
                LockMode.SHARE_ROW_EXCLUSIVE,
                true,
                each -> Access.of(context).require(each, Privilege.TRIGGER));
        TriggerRules.check(statement, relation);
        TableDescriptor table = targets.userTable(relation);
        if (statement.forEachRow()) {
            PartitionTree.family(table, LockMode.SHARE_ROW_EXCLUSIVE, catalog)
                    .forEach(each -> Access.of(context).require(each.relation(), Privilege.TRIGGER));
        }
        TriggerDescriptor old = named(table, statement.name());
        if (statement.forEachRow()
                && !statement.transitions().isEmpty()
                && (table.isPartitioned() || table.isPartition())) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "ROW triggers with transition tables are not supported on "
                            + (table.isPartitioned() ? "partitioned tables" : "partitions"));
        }
        if (old != null && old.parent() != 0) {
            throw duplicate(
                    table, old.name(), statement.replaces() ? "is an internal or a child trigger" : "already exists");
        }
        if (old != null
                && old.forEachRow() != statement.forEachRow()
                && statement.replaces()
                && table.isPartitioned()) {
            throw SqlException.notSupported("changing the level of a trigger on a partitioned table");
        }
        if (old != null && (!statement.replaces() || old.constraint() != null)) {
            throw duplicate(table, old.name(), statement.replaces() ? "is a constraint trigger" : "already exists");
        }
        int oid = old == null ? editor.newOid() : old.oid();
        TriggerDescriptor.Constraint constraint = null;
        if (statement.timing() != null) {
            ConstraintCommands.requireFreeName(table.definition(), statement.name());
            int referenced = statement.referenced() == null
                    ? 0
                    : targets.require(
                                    statement.referenced(),
                                    LockMode.ACCESS_SHARE,
                                    true,
                                    each -> Access.of(context).require(each, Privilege.TRIGGER))
                            .oid();
            constraint = new TriggerDescriptor.Constraint(editor.newOid(), statement.timing(), referenced);
        }
        TriggerDescriptor trigger = describe(statement, oid, table, null, constraint);
        if (statement.condition() != null) {
            trigger = describe(
                    statement,
                    oid,
                    table,
                    new StoredExpressions(context)
                            .ofTriggerCondition(statement.condition(), table.definition(), trigger),
                    constraint);
        }
        editor.alter(table, table.definition().withTrigger(trigger));
        new Inheritance(context, LockMode.SHARE_ROW_EXCLUSIVE).spread(table.oid());
    }

    private TriggerDescriptor describe(
            TriggerCommand.Create statement,
            int oid,
            TableDescriptor table,
            @Nullable StoredExpression condition,
            TriggerDescriptor.@Nullable Constraint constraint) {
        Set<Integer> columns = new LinkedHashSet<>();
        for (Identifier column : statement.columns()) {
            if (!columns.add(table.requireColumn(column.name()).index())) {
                throw ColumnDescriptor.repeated(column.name());
            }
        }
        return new TriggerDescriptor(
                oid,
                statement.name(),
                function(statement.function()),
                statement.arguments(),
                statement.moment(),
                statement.forEachRow(),
                statement.events(),
                List.copyOf(columns),
                condition,
                transition(statement, false),
                transition(statement, true),
                constraint,
                Firing.ORIGIN,
                0);
    }

    private int function(QualifiedName name) {
        Routine function = new RoutineCommands(context)
                .lock(
                        RoutineCommand.Kind.ROUTINE,
                        new RoutineCommand.Reference(name, List.of()),
                        LockMode.ACCESS_SHARE);
        Access.of(context).require(Securable.FUNCTION, function.oid(), function.name(), Privilege.EXECUTE);
        if (function.result() != Types.TRIGGER) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION, "function " + name + " must return type trigger");
        }
        return function.oid();
    }

    private static @Nullable String transition(TriggerCommand.Create statement, boolean isNew) {
        return statement.transitions().stream()
                .filter(table -> table.isNew() == isNew)
                .map(TriggerCommand.Transition::name)
                .findFirst()
                .orElse(null);
    }

    private void rename(TableDescriptor table, TriggerDescriptor trigger, String name) {
        if (!name.equals(trigger.name()) && named(table, name) != null) {
            throw duplicate(table, name, "already exists");
        }
        if (trigger.parent() != 0) {
            throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot rename trigger \"" + trigger.name() + "\" on table \"" + table.name() + '"')
                    .hint("Rename the trigger on the partitioned table instead.");
        }
        editor.alter(table, table.definition().withTrigger(trigger.with(name, trigger.firing())));
        new Inheritance(context, LockMode.ACCESS_EXCLUSIVE).spread(table.oid());
    }

    private void drop(TriggerCommand.Drop statement) {
        if (statement.ifExists() && targets.find(statement.table(), LockMode.ACCESS_EXCLUSIVE, true) == null) {
            targets.failOrSkip(
                    Catalog.undefinedRelation(
                            statement.table().schema(), statement.table().name()),
                    true);
            return;
        }
        TableDescriptor table = table(statement.table(), LockMode.ACCESS_EXCLUSIVE);
        if (statement.ifExists() && named(table, statement.name()) == null) {
            targets.failOrSkip(
                    new SqlException(
                            UNDEFINED_OBJECT,
                            "trigger \"" + statement.name() + "\" for relation \"" + statement.table()
                                    + "\" does not exist"),
                    true);
        } else {
            new Removal(context).drop(List.of(addressOf(require(table, statement.name()))), statement.cascade());
        }
    }

    private TableDescriptor table(QualifiedName name, LockMode mode) {
        Relation relation = targets.require(name, mode, true);
        if (relation.kind() == RelationKind.INDEX) {
            throw Targets.wrongKind(relation, "a table");
        }
        return targets.userTable(relation);
    }

    private static @Nullable TriggerDescriptor named(TableDescriptor table, String name) {
        return table.definition().triggers().stream()
                .filter(trigger -> trigger.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    private static TriggerDescriptor require(TableDescriptor table, String name) {
        TriggerDescriptor trigger = named(table, name);
        if (trigger == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "trigger \"" + name + "\" for table \"" + table.name() + "\" does not exist");
        }
        return trigger;
    }

    static SqlException duplicate(TableDescriptor table, String name, String problem) {
        return new SqlException(
                DUPLICATE_OBJECT, "trigger \"" + name + "\" for relation \"" + table.name() + "\" " + problem);
    }

    private static ObjectAddress addressOf(TriggerDescriptor trigger) {
        return ObjectAddress.Kind.TRIGGER.address(trigger.oid());
    }
}
