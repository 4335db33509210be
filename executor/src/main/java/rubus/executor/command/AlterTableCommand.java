package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.TableAccessMethod;

/// ALTER TABLE and ALTER INDEX.
final class AlterTableCommand {
    private final CommandContext context;
    private final CatalogEditor editor;
    private final Targets targets;
    private final TableContents contents;
    private final ColumnChanges columns;

    AlterTableCommand(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
        this.contents = new TableContents(context);
        this.columns = new ColumnChanges(context);
    }

    void alter(Definition.AlterTable statement) {
        LockMode mode = statement.actions().stream().allMatch(action -> leavesRowsAlone(action, statement.kind()))
                ? LockMode.SHARE_UPDATE_EXCLUSIVE
                : LockMode.ACCESS_EXCLUSIVE;
        QualifiedName name = statement.name();
        Relation relation = targets.findOrSkip(name, mode, statement.ifExists());
        if (relation == null) {
            return;
        }
        if (statement.kind() == Definition.ObjectKind.SEQUENCE && relation.kind() != RelationKind.SEQUENCE) {
            throw Targets.wrongKind(relation, "a sequence");
        }
        if (statement.kind() == Definition.ObjectKind.INDEX && relation.kind() != RelationKind.INDEX) {
            if (!(statement.actions().getFirst() instanceof AlterAction.Rename)) {
                throw Targets.wrongKind(relation, "an index");
            }
            // PostgreSQL lets ALTER INDEX rename a table, which needs the stronger lock.
            relation = targets.require(name, LockMode.ACCESS_EXCLUSIVE, true);
        }
        ViewAlterations.check(statement, relation);
        TableDescriptor table = targets.changeable(relation, "ALTER TABLE");
        for (AlterAction action : statement.actions().stream()
                .sorted(Comparator.comparingInt(AlterTableCommand::pass))
                .toList()) {
            table = switch (relation.kind()) {
                case INDEX -> alterIndex(table, requireNonNull(table.index(relation.oid())), action);
                case SEQUENCE -> alterSequence(table, action);
                default -> apply(table, action);
            };
        }
    }

    /// Whether readers and writers may go on meanwhile.
    private static boolean leavesRowsAlone(AlterAction action, Definition.ObjectKind kind) {
        return switch (action) {
            case AlterAction.SetOptions _,
                    AlterAction.ResetOptions _,
                    AlterAction.SetStatistics _,
                    AlterAction.ClusterOn _ -> true;
            case AlterAction.Rename _ -> kind == Definition.ObjectKind.INDEX;
            default -> false;
        };
    }

    /// Whatever the order of the actions, things are dropped first, and columns exist before anything refers to
    /// them.
    private static int pass(AlterAction action) {
        return switch (action) {
            case AlterAction.DropColumn _, AlterAction.DropConstraint _ -> 0;
            case AlterAction.SetDefault change when change.value() == null -> 0;
            case AlterAction.SetNotNull change when !change.notNull() -> 0;
            case AlterAction.AddColumn _ -> 1;
            default -> 2;
        };
    }

    private TableDescriptor apply(TableDescriptor table, AlterAction action) {
        TableDefinition definition = table.definition();
        return switch (action) {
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
            case AlterAction.SetAccessMethod _ -> throw SqlException.notSupported("SET ACCESS METHOD");
            case AlterAction.SetDistribution _ -> throw SqlException.notSupported("SET DISTRIBUTED");
            case AlterAction.ValidateConstraint _, AlterAction.AlterConstraint _ ->
                throw SqlException.notSupported("changing a constraint");
            case AlterAction.SetType _ -> throw SqlException.notSupported("ALTER COLUMN TYPE");
            case AlterAction.AddConstraint add -> addConstraints(table, List.of(add.constraint()));
            case AlterAction.DropConstraint drop -> dropConstraint(table, drop);
            case AlterAction.RenameConstraint rename -> renameConstraint(table, rename);
            case AlterAction.Rename rename ->
                editor.alter(table, definition.withName(freeName(table, rename.newName())));
            case AlterAction.SetOptions set ->
                setOptions(table, OptionLists.set(definition.allOptions(), OptionLists.forTable(set.options())));
            case AlterAction.ResetOptions reset ->
                setOptions(table, OptionLists.reset(definition.allOptions(), reset.options()));
            case AlterAction.ClusterOn cluster ->
                editor.alter(table, definition.clusteredOn(indexNamed(table, cluster.index())));
        };
    }

    private TableDescriptor alterIndex(TableDescriptor table, IndexDescriptor index, AlterAction action) {
        IndexDescriptor altered = switch (action) {
            case AlterAction.Rename rename -> index.withName(freeName(table, rename.newName()));
            case AlterAction.SetOptions set ->
                index.withOptions(OptionLists.set(index.options(), OptionLists.forIndex(set.options())));
            case AlterAction.ResetOptions reset ->
                index.withOptions(OptionLists.reset(index.options(), reset.options()));
            default -> throw notApplicable(table.definition().relationOf(index));
        };
        return editor.alter(table, table.definition().withIndex(altered));
    }

    private TableDescriptor alterSequence(TableDescriptor sequence, AlterAction action) {
        if (!(action instanceof AlterAction.Rename rename)) {
            throw notApplicable(sequence.relation());
        }
        editor.relabelSequence(
                sequence,
                sequence.relation().withName(freeName(sequence, rename.newName())),
                requireNonNull(sequence.definition().sequence()).owner());
        return sequence;
    }

    private static SqlException notApplicable(Relation relation) {
        return new SqlException(
                        WRONG_OBJECT_TYPE, "ALTER action cannot be performed on relation \"" + relation.name() + "\"")
                .detail(relation.kind().notSupportedDetail());
    }

    private TableDescriptor addColumn(TableDescriptor table, AlterAction.AddColumn action) {
        String name = action.column().name().name();
        if (table.column(name) != null) {
            targets.failOrSkip(ColumnChanges.duplicate(table, name), action.ifNotExists());
            return table;
        }
        return addConstraints(
                columns.add(table, action.column()), action.column().constraints());
    }

    private TableDescriptor addConstraints(TableDescriptor table, List<Constraint> constraints) {
        TableDescriptor current = table;
        for (Constraint.Key key : NewIndexes.distinctKeys(constraints)) {
            if (key.name() != null && constraintNamed(current, key.name()) != null) {
                throw Catalog.duplicateRelation(key.name());
            }
            if (key.primary()) {
                for (Identifier column : key.columns()) {
                    current = columns.setNotNull(current, column.name(), true);
                }
            }
            // Errors about an existing table do not point into the statement.
            Constraint.Key unplaced = new Constraint.Key(key.name(), key.primary(), key.columns(), key.options(), 0);
            TableDefinition keyed = new NewIndexes(editor).addKey(current.definition(), unplaced);
            IndexDescriptor index = requireNonNull(keyed.index(
                    keyed.constraints(ConstraintDescriptor.Key.class).getLast().index()));
            current = contents.addIndex(current, keyed, index);
        }
        return current;
    }

    private TableDescriptor dropConstraint(TableDescriptor table, AlterAction.DropConstraint action) {
        ConstraintDescriptor constraint = constraintNamed(table, action.name());
        if (constraint == null) {
            String message = "constraint \"" + action.name() + "\" of relation \"" + table.name() + "\" does not exist";
            targets.failOrSkip(new SqlException(UNDEFINED_OBJECT, message), action.ifExists());
            return table;
        }
        new Removal(context).drop(List.of(ObjectAddress.Kind.CONSTRAINT.address(constraint.oid())), action.cascade());
        return requireNonNull(context.catalog().describe(table.oid()));
    }

    private TableDescriptor renameConstraint(TableDescriptor table, AlterAction.RenameConstraint action) {
        ConstraintDescriptor.Key constraint = (ConstraintDescriptor.Key) Targets.constraint(table, action.name());
        return alterIndex(
                table, requireNonNull(table.index(constraint.index())), new AlterAction.Rename(action.newName()));
    }

    private TableDescriptor setOptions(TableDescriptor table, Map<String, String> options) {
        if (table.kind() == RelationKind.VIEW) {
            return new ViewCommands(context).setOptions(table, options);
        }
        TableAccessMethod method = table.storage().spec().method();
        Map<String, String> checked = method.checkOptions(options);
        if (!method.needsRewrite(table.options(), checked)) {
            return editor.alter(table, table.definition().withAllOptions(checked));
        }
        TableDescriptor locked = requireNonNull(context.catalog().table(table.oid(), LockMode.ACCESS_EXCLUSIVE));
        return contents.rewrite(locked, locked.definition().withAllOptions(checked), Map.of());
    }

    private String freeName(TableDescriptor table, String name) {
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
        return index;
    }

    private static @Nullable ConstraintDescriptor constraintNamed(TableDescriptor table, String name) {
        return table.constraints().stream()
                .filter(constraint -> constraint.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
