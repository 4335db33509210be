package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.GeneratedNames;
import rubus.executor.command.common.Targets;
import rubus.executor.command.removal.Removal;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.operator.ForeignKeyRule;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TransactionControl;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;

/// Adds, changes and drops the constraints of a table, and sets when they are checked.
public final class ConstraintCommands {
    private final CommandContext context;
    private final CatalogEditor editor;
    private final TableContents contents;

    ConstraintCommands(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.contents = new TableContents(context);
    }

    /// SET CONSTRAINTS.
    public static void setMode(TransactionControl.SetConstraints statement, CommandContext context) {
        Catalog catalog = context.catalog();
        List<Integer> constraints = new ArrayList<>();
        for (QualifiedName name : statement.names()) {
            catalog.checkDatabase(name.database(), name.toString());
            List<Namespace> schemas =
                    name.schema() == null ? catalog.searchPath(true) : List.of(catalog.requireNamespace(name.schema()));
            List<ConstraintDescriptor> found = schemas.stream()
                    .map(schema -> catalog.constraints(schema, name.name()))
                    .filter(each -> !each.isEmpty())
                    .findFirst()
                    .orElseThrow(() ->
                            new SqlException(UNDEFINED_OBJECT, "constraint \"" + name.name() + "\" does not exist"));
            for (ConstraintDescriptor constraint : found) {
                TableDefinition table = catalog.constrainedBy(constraint.oid());
                if (statement.deferred()
                        && (table == null || !table.timingOf(constraint).isDeferrable())) {
                    throw new SqlException(WRONG_OBJECT_TYPE, "constraint \"" + name.name() + "\" is not deferrable");
                }
                addWithCopies(constraint.oid(), constraints, context);
            }
        }
        context.transaction().deferredWork().setMode(constraints, statement.deferred());
    }

    /// A partitioned table's constraint is enforced by the copies in its partitions.
    private static void addWithCopies(int constraint, List<Integer> all, CommandContext context) {
        all.add(constraint);
        new Dependencies(context)
                .on(ObjectAddress.Kind.CONSTRAINT.address(constraint)).stream()
                        .filter(each -> each.strength() == Dependency.Strength.PARTITION)
                        .forEach(each -> addWithCopies(each.dependent().oid(), all, context));
    }

    /// Adds constraints to a table that may have rows.
    void add(TableDescriptor table, List<Constraint> constraints) {
        for (Constraint.Key key : NewIndexes.distinctKeys(constraints)) {
            addKey(current(table), key);
        }
        addRules(table, constraints, false);
    }

    /// Adds those of the constraints that need no index.
    ///
    /// @param isNew whether the table is being created, so that every constraint is valid
    void addRules(TableDescriptor table, List<Constraint> constraints, boolean isNew) {
        addChecks(
                current(table),
                constraints.stream()
                        .filter(Constraint.Check.class::isInstance)
                        .map(Constraint.Check.class::cast)
                        .toList(),
                isNew);
        for (Constraint constraint : constraints) {
            if (constraint instanceof Constraint.Reference reference) {
                String name = name(
                        current(table).definition(),
                        reference,
                        reference.columns().stream().map(Identifier::name).toList(),
                        "fkey");
                ForeignKey key = new NewForeignKeys(context).describe(current(table), name, reference);
                install(table, key.with(name, key.timing(), isNew || key.isValid()), isNew);
            }
        }
    }

    void drop(TableDescriptor table, AlterAction.DropConstraint action) {
        ConstraintDescriptor constraint = table.definition().constraint(action.name());
        if (constraint == null) {
            new Targets(context).failOrSkip(missing(table, action.name()), action.ifExists());
            return;
        }
        new Removal(context).drop(List.of(ObjectAddress.Kind.CONSTRAINT.address(constraint.oid())), action.cascade());
    }

    void rename(TableDescriptor table, AlterAction.RenameConstraint action) {
        ConstraintDescriptor constraint = Targets.constraint(table, action.name());
        TableDefinition definition = table.definition();
        String name = action.newName();
        if (constraint instanceof ConstraintDescriptor.Key && !editor.claimName(table.namespace(), name)) {
            throw Catalog.duplicateRelation(name);
        }
        requireFreeName(definition, name);
        editor.alter(
                table,
                switch (constraint) {
                    case ConstraintDescriptor.Key key ->
                        definition.withIndex(
                                requireNonNull(table.index(key.index())).withName(name));
                    case ConstraintDescriptor.Check check ->
                        definition.withConstraint(check.with(name, check.isValid()));
                    case ForeignKey key -> definition.withConstraint(key.with(name, key.timing(), key.isValid()));
                    case ConstraintDescriptor.OfTrigger trigger ->
                        definition.withConstraint(
                                new ConstraintDescriptor.OfTrigger(trigger.oid(), name, trigger.timing()));
                });
    }

    void validate(TableDescriptor table, String name) {
        ConstraintDescriptor constraint = existing(table, name);
        ConstraintDescriptor valid = switch (constraint) {
            case ConstraintDescriptor.Key _, ConstraintDescriptor.OfTrigger _ ->
                throw wrongKind(table, name, "a foreign key or check constraint");
            case ConstraintDescriptor.Check check -> check.with(name, true);
            case ForeignKey key -> key.with(name, key.timing(), true);
        };
        if (!constraint.isValid()) {
            install(table, valid, false);
        }
    }

    void setTiming(TableDescriptor table, AlterAction.AlterConstraint action) {
        if (!(existing(table, action.name()) instanceof ForeignKey key)) {
            throw wrongKind(table, action.name(), "a foreign key constraint");
        }
        editor.alter(table, table.definition().withConstraint(key.with(key.name(), action.timing(), key.isValid())));
    }

    static void requireFreeName(TableDefinition table, String name) {
        if (table.constraint(name) != null) {
            throw new SqlException(
                    DUPLICATE_OBJECT,
                    "constraint \"" + name + "\" for relation \""
                            + table.relation().name() + "\" already exists");
        }
    }

    private void addChecks(TableDescriptor table, List<Constraint.Check> written, boolean isNew) {
        TableDefinition definition = table.definition();
        List<ConstraintDescriptor.Check> added = new ArrayList<>();
        for (Constraint.Check check : written) {
            StoredExpression condition = new StoredExpressions(context).ofCheck(check.condition(), table);
            List<String> columns = condition.columns().stream()
                    .map(column -> table.columns().get(column).name())
                    .toList();
            if (isNew
                    && check.name() != null
                    && definition.constraint(check.name()) instanceof ConstraintDescriptor.Check) {
                throw new SqlException(DUPLICATE_OBJECT, "check constraint \"" + check.name() + "\" already exists");
            }
            String name = name(definition, check, columns.size() == 1 ? columns : List.of(), "check");
            added.add(new ConstraintDescriptor.Check(editor.newOid(), name, condition, isNew || !check.notValid()));
            definition = definition.withConstraint(added.getLast());
        }
        TableDescriptor constrained = added.isEmpty() ? table : editor.alter(table, definition);
        added.stream()
                .filter(check -> !isNew && check.isValid())
                .forEach(check -> contents.validate(constrained, check));
    }

    void install(TableDescriptor table, ConstraintDescriptor constraint, boolean isKnownToHold) {
        TableDescriptor constrained =
                editor.alter(current(table), current(table).definition().withConstraint(constraint));
        if (isKnownToHold || !constraint.isValid()) {
            return;
        }
        if (constraint instanceof ForeignKey key) {
            ForeignKeyRule.validate(key, context);
        } else {
            contents.validate(constrained, (ConstraintDescriptor.Check) constraint);
        }
    }

    private void addKey(TableDescriptor table, Constraint.Key key) {
        IndexDescriptor adopted = key.existingIndex() == null ? null : adoptable(table, key.existingIndex());
        if (key.primary()) {
            List<String> names = adopted == null
                    ? key.columns().stream().map(Identifier::name).toList()
                    : adopted.columns().stream()
                            .map(column -> table.columns().get(column).name())
                            .toList();
            names.forEach(name -> new ColumnChanges(context).setNotNull(current(table), name, true));
        }
        TableDescriptor current = current(table);
        if (adopted != null) {
            adopt(current, key, adopted);
            return;
        }
        // Errors about an existing table do not point into the statement.
        TableDefinition keyed = new NewIndexes(context).addKey(current.definition(), key.with(key.name(), 0));
        contents.addIndex(
                current,
                keyed,
                requireNonNull(keyed.index(keyed.constraints(ConstraintDescriptor.Key.class)
                        .getLast()
                        .index())));
    }

    private IndexDescriptor adoptable(TableDescriptor table, String name) {
        Relation relation = context.catalog().relation(table.namespace().name(), name);
        if (relation == null) {
            throw new SqlException(UNDEFINED_OBJECT, "index \"" + name + "\" does not exist");
        }
        if (relation.kind() != RelationKind.INDEX) {
            throw Targets.wrongKind(relation, "an index");
        }
        IndexDescriptor index = table.index(relation.oid());
        if (index == null || table.definition().constraintOf(index) != null || !index.isValid()) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "index \"" + name + "\" "
                            + (index == null
                                    ? "does not belong to table \"" + table.name() + '"'
                                    : index.isValid() ? "is already associated with a constraint" : "is not valid"));
        }
        int unusual = IntStream.range(0, index.keys().size())
                .filter(part -> index.keys().get(part).descending()
                        || index.keys().get(part).nullsFirst()
                        || index.traits().patternParts().containsKey(part))
                .findFirst()
                .orElse(-1);
        String fault;
        if (!index.unique()) {
            fault = '"' + name + "\" is not a unique index";
        } else if (!index.isPlain()) {
            fault = index.traits().expressions().isEmpty()
                    ? '"' + name + "\" is a partial index"
                    : "index \"" + name + "\" contains expressions";
        } else if (unusual >= 0) {
            fault = "index \"" + name + "\" column number " + (unusual + 1) + " does not have default sorting behavior";
        } else {
            return index;
        }
        throw new SqlException(WRONG_OBJECT_TYPE, fault)
                .detail("Cannot create a primary key or unique constraint using such an index.");
    }

    private void adopt(TableDescriptor table, Constraint.Key key, IndexDescriptor index) {
        NewIndexes.checkPrimary(table.definition(), key.with(null, 0));
        String name = Objects.requireNonNullElse(key.name(), index.name());
        if (!name.equals(index.name())) {
            context.notice(Notice.notice("ALTER TABLE / ADD CONSTRAINT USING INDEX will rename index \"" + index.name()
                    + "\" to \"" + name + '"'));
        }
        requireFreeName(table.definition(), name);
        IndexDescriptor enforcer = index.withName(name)
                .withPrimary(key.primary())
                .withKeys(index.keys(), index.traits().withTiming(key.timing()));
        editor.alter(
                table,
                table.definition()
                        .withIndex(enforcer)
                        .withConstraint(new ConstraintDescriptor.Key(editor.newOid(), name, index.oid())));
    }

    /// A name that is made up is unique in the schema, as the standard asks.
    private String name(TableDefinition table, Constraint constraint, List<String> columns, String label) {
        String written = constraint.name();
        if (written == null) {
            return GeneratedNames.choose(
                    table.relation().name(),
                    columns,
                    label,
                    name -> table.constraint(name) == null
                            && context.catalog()
                                    .constraints(table.relation().namespace(), name)
                                    .isEmpty());
        }
        requireFreeName(table, written);
        return written;
    }

    private TableDescriptor current(TableDescriptor table) {
        return requireNonNull(context.catalog().describe(table.oid()));
    }

    private static ConstraintDescriptor existing(TableDescriptor table, String name) {
        ConstraintDescriptor constraint = table.definition().constraint(name);
        if (constraint == null) {
            throw missing(table, name);
        }
        return constraint;
    }

    private static SqlException missing(TableDescriptor table, String name) {
        return new SqlException(
                UNDEFINED_OBJECT, "constraint \"" + name + "\" of relation \"" + table.name() + "\" does not exist");
    }

    private static SqlException wrongKind(TableDescriptor table, String name, String expected) {
        return new SqlException(
                WRONG_OBJECT_TYPE,
                "constraint \"" + name + "\" of relation \"" + table.name() + "\" is not " + expected);
    }
}
