package rubus.executor.command.sequence;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.SequenceDefinition.Owner;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.Sequences;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.Analyzer;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.GeneratedNames;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.SequenceOptions;
import rubus.executor.syntax.tree.SequenceOptions.Clause;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.sequence.SequenceCounter;

/// CREATE SEQUENCE, ALTER SEQUENCE, and the sequences behind serial and identity columns.
public final class SequenceCommands {
    /// It keeps out `nextval` and `setval`, and lets readers in.
    private static final LockMode LOCK = LockMode.SHARE_ROW_EXCLUSIVE;

    private final CommandContext context;
    private final CatalogEditor editor;
    private final Targets targets;

    public SequenceCommands(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
    }

    public void create(Definition.CreateSequence statement) {

        Relation relation = targets.newRelation(
                Targets.qualify(statement.name(), statement.persistence()),
                RelationKind.SEQUENCE,
                statement.ifNotExists());
        if (relation != null) {
            SequenceOptions options = statement.options();
            refuseName(options);
            create(
                    relation,
                    statement.persistence() == Definition.Persistence.UNLOGGED,
                    options,
                    type(options, Types.INT8, false),
                    owner(options, relation, null));
        }
    }

    /// Creates the sequence for a column, and returns its OID.
    ///
    /// @param identity null for a serial column
    public int createFor(TableDefinition definition, ColumnDescriptor column, @Nullable SequenceOptions identity) {

        SequenceOptions options = Objects.requireNonNullElse(identity, SequenceOptions.NONE);
        if (options.type() != null) {
            throw Option.redundant(options.type().position());
        }
        Option written = options.get(Clause.SEQUENCE_NAME);
        Relation relation = relationFor(
                definition, column, written == null ? null : written.list().getLast());
        create(
                relation,
                definition.isUnlogged(),
                options,
                type(options, column.type().type(), true),
                new Owner(definition.oid(), column.index(), identity != null));
        return relation.oid();
    }

    /// Creates the sequence for an identity column after the pattern of another, and returns its OID.
    public int copyFor(TableDefinition table, ColumnDescriptor column, int pattern) {
        SequenceDefinition declared = requireNonNull(
                        requireNonNull(context.catalog().definition(pattern)).sequence())
                .withOwner(new Owner(table.oid(), column.index(), true));
        Relation relation = relationFor(table, column, null);
        editor.createSequence(
                TableDefinition.ofSequence(relation, relation.oid(), declared).withUnlogged(table.isUnlogged()),
                declared.start());
        return relation.oid();
    }

    public void alter(Definition.AlterSequence statement) {
        Relation relation = targets.findOrSkip(statement.name(), LOCK, statement.ifExists());
        if (relation == null) {
            return;
        }
        if (relation.kind() != RelationKind.SEQUENCE) {
            throw Targets.wrongKind(relation, "a sequence");
        }
        alter(relation.oid(), statement.options());
    }

    public void alter(int oid, SequenceOptions options) {
        refuseName(options);
        TableDescriptor sequence = requireNonNull(context.catalog().table(oid, LOCK));
        SequenceDefinition old = requireNonNull(sequence.definition().sequence());
        Owner owner = owner(options, sequence.relation(), old.owner());
        if (options.type() == null && options.clauses().keySet().equals(Set.of(Clause.OWNED_BY))) {
            editor.setSequenceOwner(sequence, owner);
            return;
        }
        SequenceRules rules = new SequenceRules(options, old);
        SequenceDefinition declared = rules.define(type(options, old.type(), owner != null && owner.isIdentity()));
        SequenceCounter.State state = Sequences.of(context).state(sequence.definition());
        editor.restartSequence(
                sequence,
                declared.withOwner(owner),
                rules.position(declared, state.value()),
                state.isUsed() && !rules.restarts());
    }

    /// A relation, and the sequences that it owns, locked in every way.
    public List<TableDescriptor> withOwned(TableDescriptor table) {
        return Stream.concat(
                        Stream.of(table),
                        new Dependencies(context)
                                .sequencesOwnedBy(ObjectAddress.ofRelation(table.oid())).stream()
                                        .flatMap(oid -> Stream.ofNullable(
                                                context.catalog().table(oid, LockMode.ACCESS_EXCLUSIVE))))
                .toList();
    }

    public void restart(int oid) {
        alter(oid, new SequenceOptions(null, Map.of(Clause.RESTART, new Option("restart", null, 0))));
    }

    private Relation relationFor(TableDefinition definition, ColumnDescriptor column, @Nullable String written) {
        Relation table = definition.relation();
        String name = written != null
                ? written
                : GeneratedNames.choose(
                        table.name(),
                        List.of(column.name()),
                        "seq",
                        each -> !each.equals(table.name()) && editor.claimName(table.namespace(), each));
        int oid = editor.newOid();
        return new Relation(oid, table.namespace(), name, RelationKind.SEQUENCE, table.owner(), oid);
    }

    private void create(
            Relation relation, boolean isUnlogged, SequenceOptions options, DataType type, @Nullable Owner owner) {
        SequenceRules rules = new SequenceRules(options, null);
        SequenceDefinition declared = rules.define(type).withOwner(owner);
        editor.createSequence(
                TableDefinition.ofSequence(relation, relation.oid(), declared).withUnlogged(isUnlogged),
                rules.position(declared, declared.start()));
    }

    private DataType type(SequenceOptions options, DataType usual, boolean ofIdentity) {
        DataType type = options.type() == null
                ? usual
                : Analyzer.type(options.type(), context.catalog()).type();
        if (!List.of(Types.INT2, Types.INT4, Types.INT8).contains(type)) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    (ofIdentity ? "identity column" : "sequence") + " type must be smallint, integer, or bigint");
        }
        return type;
    }

    private @Nullable Owner owner(SequenceOptions options, Relation sequence, @Nullable Owner current) {
        Option clause = options.get(Clause.OWNED_BY);
        if (clause == null) {
            return current;
        }
        Owner owner = clause.list().equals(List.of("none")) ? null : owner(clause.list(), sequence);
        if (current != null && current.isIdentity()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot change ownership of identity sequence")
                    .detail(link(sequence, current));
        }
        return owner;
    }

    /// The detail that says whose a sequence is.
    public String link(Relation sequence, Owner owner) {
        return "Sequence \"" + sequence.name() + "\" is linked to table \""
                + requireNonNull(context.catalog().relation(owner.table())).name() + "\".";
    }

    private Owner owner(List<String> names, Relation sequence) {
        if (names.size() == 1) {
            throw new SqlException(SYNTAX_ERROR, "invalid OWNED BY option")
                    .hint("Specify OWNED BY table.column or OWNED BY NONE.");
        }
        Relation table =
                targets.require(QualifiedName.of(names.subList(0, names.size() - 1), 0), LockMode.ACCESS_SHARE, true);
        if (table.kind() != RelationKind.TABLE && table.kind() != RelationKind.VIEW) {
            throw new SqlException(WRONG_OBJECT_TYPE, "sequence cannot be owned by relation \"" + table.name() + '"')
                    .detail(table.kind().notSupportedDetail());
        }
        if (table.owner() != sequence.owner()
                || table.namespace().oid() != sequence.namespace().oid()) {
            String rule = table.owner() != sequence.owner() ? "have same owner" : "be in same schema";
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE, "sequence must " + rule + " as table it is linked to");
        }
        return new Owner(
                table.oid(),
                requireNonNull(context.catalog().describe(table.oid()))
                        .requireColumn(names.getLast())
                        .index(),
                false);
    }

    private static void refuseName(SequenceOptions options) {
        Option name = options.get(Clause.SEQUENCE_NAME);
        if (name != null) {
            throw new SqlException(SYNTAX_ERROR, "invalid sequence option SEQUENCE NAME").at(name.position());
        }
    }
}
