package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DUPLICATE_TABLE;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.OptionLists;
import rubus.executor.command.common.RoleNames;
import rubus.executor.command.common.Targets;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
/// ALTER TABLE, and the actions that ALTER INDEX and ALTER SEQUENCE share with it.

public final class AlterTableCommand {
    /// Whatever the order of the actions, things are dropped first, and columns and keys exist before anything refers
    /// to them.
    private enum Pass {
        DROP,
        TYPES,
        COLUMNS,
        KEYS,
        OTHERS
    }

    private final CommandContext context;
    private final CatalogEditor editor;
    private final Targets targets;
    private final ColumnChanges columns;
    private final ConstraintCommands constraints;
    private final StorageChanges storage;

    public AlterTableCommand(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
        this.columns = new ColumnChanges(context);
        this.constraints = new ConstraintCommands(context);
        this.storage = new StorageChanges(context);
    }

    public void alter(Definition.AlterTable statement) {
        LockMode mode = statement.actions().stream()
                .map(action -> lockFor(action, statement.kind()))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Relation relation = targets.findOrSkip(statement.name(), mode, statement.ifExists());
        if (relation == null) {
            return;
        }
        AlterTargets.check(statement, relation);
        if (statement.kind() == Definition.ObjectKind.INDEX && relation.kind() != RelationKind.INDEX) {

            // PostgreSQL lets ALTER INDEX rename a table, which needs the stronger lock.
            relation = targets.require(statement.name(), LockMode.ACCESS_EXCLUSIVE, true);
        }

        targets.changeable(relation, "ALTER TABLE");
        PartitionAlterations partitions =
                new PartitionAlterations(statement.name().only(), mode, context);
        List<AlterAction.SetType> types = new ArrayList<>();
        for (AlterAction action : statement.actions().stream()
                .sorted(Comparator.comparing(AlterTableCommand::pass))
                .toList()) {
            if (relation.kind() == RelationKind.INDEX) {
                alterIndex(current(relation), relation, action);
            } else if (action instanceof AlterAction.SetType change) {
                types.add(change);
            } else {
                changeTypes(relation, types, partitions);
                applyToTree(current(relation), action, partitions);
            }
        }
        changeTypes(relation, types, partitions);
    }

    private void applyToTree(TableDescriptor table, AlterAction action, PartitionAlterations partitions) {
        List<TableDescriptor> below = partitions.reach(table, action);
        // New values go in from the leaves up, as in changeTypes.
        List<TableDescriptor> family =
                Stream.concat(Stream.of(table), below.stream()).toList();
        (action instanceof AlterAction.SetExpression ? family.reversed() : family)
                .forEach(each -> apply(current(each.relation()), action));
        if (!table.isPartitioned()) {
            return;
        }
        switch (action) {
            case AlterAction.AddConstraint(Constraint.Key _)
            when partitions.only() -> new PartitionCommands(context).awaitCopies(table);
            case AlterAction.SwitchTriggers change
            when !partitions.only() -> new TriggerCommands(context).switchCopies(table, change);
            case AlterAction.AddColumn _,
                    AlterAction.AddConstraint _,
                    AlterAction.RenameConstraint _,
                    AlterAction.ValidateConstraint _,
                    AlterAction.AlterConstraint _ -> new Inheritance(context, partitions.mode()).spread(table.oid());
            default -> {}
        }
    }

    private static LockMode lockFor(AlterAction action, Definition.ObjectKind kind) {
        return switch (action) {
            case AlterAction.SetOptions _,
                    AlterAction.ResetOptions _,
                    AlterAction.SetStatistics _,
                    AlterAction.ClusterOn _,
                    AlterAction.ValidateConstraint _ -> LockMode.SHARE_UPDATE_EXCLUSIVE;
            case AlterAction.Rename _ when kind == Definition.ObjectKind.INDEX -> LockMode.SHARE_UPDATE_EXCLUSIVE;
            case AlterAction.SwitchTriggers _ -> LockMode.SHARE_ROW_EXCLUSIVE;
            case AlterAction.AddConstraint(Constraint.Reference _) -> LockMode.SHARE_ROW_EXCLUSIVE;
            default -> LockMode.ACCESS_EXCLUSIVE;
        };
    }

    private static Pass pass(AlterAction action) {
        return switch (action) {
            case AlterAction.DropColumn _,
                    AlterAction.DropConstraint _,
                    AlterAction.DropIdentity _,
                    AlterAction.DropExpression _ -> Pass.DROP;
            case AlterAction.SetDefault change when change.value() == null -> Pass.DROP;
            case AlterAction.SetNotNull change -> change.notNull() ? Pass.KEYS : Pass.DROP;
            case AlterAction.SetType _ -> Pass.TYPES;
            case AlterAction.AddColumn _ -> Pass.COLUMNS;
            case AlterAction.AddConstraint add when add.constraint() instanceof Constraint.Key -> Pass.KEYS;
            default -> Pass.OTHERS;
        };
    }

    /// Empties the list. Partitions go first, since the foreign keys that refer to a table are checked against
    /// their rows.
    private void changeTypes(Relation relation, List<AlterAction.SetType> actions, PartitionAlterations partitions) {
        if (!actions.isEmpty()) {
            actions.forEach(action -> ColumnChanges.existing(current(relation), action.column(), "alter"));
            actions.stream()
                    .map(action -> partitions.reach(current(relation), action))
                    .toList()
                    .getFirst()
                    .reversed()
                    .forEach(each -> new TypeChanges(context).apply(current(each.relation()), actions));
            new TypeChanges(context).apply(current(relation), actions);
            actions.clear();
        }
    }

    private void apply(TableDescriptor table, AlterAction action) {
        TableDefinition definition = table.definition();
        switch (action) {
            case AlterAction.AddColumn add -> addColumn(table, add);
            case AlterAction.DropColumn drop -> columns.drop(table, drop);
            case AlterAction.SetDefault change -> columns.setDefault(table, change);
            case AlterAction.SetNotNull change -> columns.setNotNull(table, change.column(), change.notNull());
            case AlterAction.SetStorage change -> columns.setStorage(table, change);
            case AlterAction.SetCompression change -> columns.setCompression(table, change);
            case AlterAction.SetStatistics change -> columns.setStatistics(table, change);
            case AlterAction.RenameColumn rename -> columns.rename(table, rename);
            case AlterAction.AddIdentity add -> columns.addIdentity(table, add);
            case AlterAction.AlterIdentity change -> columns.alterIdentity(table, change);
            case AlterAction.DropIdentity drop -> columns.dropIdentity(table, drop);
            case AlterAction.SetExpression change -> columns.setExpression(table, change);
            case AlterAction.DropExpression drop -> columns.dropExpression(table, drop);
            case AlterAction.AddConstraint add -> constraints.add(table, List.of(add.constraint()));
            case AlterAction.DropConstraint drop -> constraints.drop(table, drop);
            case AlterAction.RenameConstraint rename -> constraints.rename(table, rename);
            case AlterAction.ValidateConstraint validate -> constraints.validate(table, validate.name());
            case AlterAction.AlterConstraint change -> constraints.setTiming(table, change);
            case AlterAction.SetOptions set -> storage.setOptions(table, set.options());
            case AlterAction.ResetOptions reset ->
                storage.replaceOptions(table, OptionLists.reset(definition.allOptions(), reset.options()));
            case AlterAction.SetAccessMethod change -> storage.setAccessMethod(table, change);
            case AlterAction.SetEncoding change ->
                storage.setEncoding(
                        table,
                        ColumnChanges.existing(table, change.column(), "alter"),
                        OptionLists.values(change.options()));
            case AlterAction.SetColumnOptions change -> storage.setColumnOptions(table, change);
            case AlterAction.SetDistribution change -> storage.setDistribution(table, change);
            case AlterAction.SetLogged change -> storage.setLogged(table, change.logged());
            case AlterAction.Rename rename ->
                editor.relabel(table, definition.withName(freeName(table, rename.newName())));
            case AlterAction.SwitchTriggers change -> new TriggerCommands(context).enableOrDisable(table, change);
            case AlterAction.SetOwner change ->
                new TableOwners(context).change(table.relation(), RoleNames.pin(change.owner(), context));
            case AlterAction.AttachPartition attach -> new PartitionCommands(context).attach(table, attach);
            case AlterAction.DetachPartition detach -> new PartitionCommands(context).detach(table, detach);
            case AlterAction.SetSchema move -> move(table, move.schema());
            case AlterAction.ClusterOn cluster ->
                editor.alter(table, definition.clusteredOn(indexNamed(table, cluster.index())));
            case AlterAction.SetType _, AlterAction.Nothing _ -> {}
        }
    }

    private void alterIndex(TableDescriptor table, Relation relation, AlterAction action) {
        IndexDescriptor index = requireNonNull(table.index(relation.oid()));
        if (action instanceof AlterAction.AttachPartition attach) {
            new PartitionCommands(context).attachIndex(table, index, attach.partition());
            return;
        }
        IndexDescriptor altered = switch (action) {
            case AlterAction.Rename rename -> {
                String name = freeName(table, rename.newName());
                if (table.definition().constraintOf(index) != null) {
                    ConstraintCommands.requireFreeName(table.definition(), name);
                }
                yield index.withName(name);
            }
            case AlterAction.SetOptions set ->
                index.withOptions(OptionLists.set(index.options(), OptionLists.forIndex(set.options())));
            case AlterAction.ResetOptions reset ->
                index.withOptions(OptionLists.reset(index.options(), reset.options()));

            case AlterAction.SetSchema _ ->
                throw new SqlException(WRONG_OBJECT_TYPE, "cannot change schema of index \"" + index.name() + '"')
                        .hint("Change the schema of the table instead.");
            default -> index;
        };
        editor.alter(table, table.definition().withIndex(altered));
    }

    private void addColumn(TableDescriptor table, AlterAction.AddColumn action) {
        String name = action.column().name().name();
        if (table.column(name) != null) {
            targets.failOrSkip(ColumnChanges.duplicate(table, name), action.ifNotExists());
        } else {
            constraints.add(columns.add(table, action.column()), action.column().constraints());
        }
    }

    /// Its indexes and the sequences that it owns go with it.
    private void move(TableDescriptor table, String schema) {
        SequenceCommands sequences = new SequenceCommands(context);
        SequenceDefinition sequence = table.definition().sequence();
        if (sequence != null && sequence.owner() != null) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot move an owned sequence into another schema")
                    .detail(sequences.link(table.relation(), sequence.owner()));
        }
        Namespace destination = targets.relationSchema(new QualifiedName(null, schema, table.name(), 0));
        if (destination.isTemporary() || table.namespace().isTemporary()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot move objects into or out of temporary schemas");
        }
        for (TableDescriptor each :
                destination.equals(table.namespace()) ? List.<TableDescriptor>of() : sequences.withOwned(table)) {
            Stream.concat(Stream.of(each.name()), each.indexes().stream().map(IndexDescriptor::name))
                    .forEach(name -> {
                        if (!editor.claimName(destination, name)) {
                            throw new SqlException(
                                    DUPLICATE_TABLE,
                                    "relation \"" + name + "\" already exists in schema \"" + schema + '"');
                        }
                    });
            editor.relabel(each, each.definition().withRelation(each.relation().withNamespace(destination)));
        }
    }

    private TableDescriptor current(Relation relation) {
        return requireNonNull(context.catalog().describe(relation.table()));
    }

    private String freeName(TableDescriptor table, String name) {
        targets.requireCreate(table.namespace());
        if (!editor.claimName(table.namespace(), name)) {
            throw Catalog.duplicateRelation(name);
        }
        return name;
    }

    private @Nullable IndexDescriptor indexNamed(TableDescriptor table, @Nullable String name) {
        if (name == null) {
            return null;
        }
        Relation relation = context.catalog().relation(table.namespace().name(), name);
        if (relation == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "index \"" + name + "\" for table \"" + table.name() + "\" does not exist");
        }
        IndexDescriptor index = table.index(relation.oid());
        if (index == null) {
            throw Targets.wrongKind(
                    relation,
                    relation.kind() == RelationKind.INDEX ? "an index for table \"" + table.name() + "\"" : "an index");
        }
        if (!index.isValid()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot cluster on invalid index \"" + name + "\"");
        }
        TableContents.checkClusterable(index);
        return index;
    }
}
