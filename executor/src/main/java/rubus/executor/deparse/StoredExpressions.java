package rubus.executor.deparse;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.INVALID_OBJECT_DEFINITION;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.SettingValues;
import rubus.catalog.system.Dependencies;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.DomainExpressions;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.analysis.TableExpressions.Spelled;
import rubus.executor.analysis.TriggerConditions;
import rubus.executor.deparse.ExpressionPrinter.Layout;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.vector.Batch;

/// Makes [StoredExpression]s of what statements say, and shows them to users.
public final class StoredExpressions {

    /// The start of an expression that is a function call, and so needs no parentheses in a key.
    private static final Pattern CALL = Pattern.compile("(?!ROW\\()[\\w.\"]+\\(");

    private final FunctionContext context;
    private final TableExpressions analyzer;

    public StoredExpressions(FunctionContext context) {
        this.context = context;
        this.analyzer = new TableExpressions(context);
    }

    /// Null if the value is a plain NULL, which is the default anyway.
    public @Nullable StoredExpression ofDefault(ValueExpression value, ColumnDescriptor column) {
        Spelled spelled = analyzer.spellDefault(value, column);
        return spelled.expression() instanceof Expression.Constant constant && constant.isNull()
                ? null
                : store(spelled, "a default");
    }

    public StoredExpression ofParameterDefault(ValueExpression value, DataType type) {
        return store(analyzer.spellParameterDefault(value, type), "a default");
    }

    public StoredExpression ofCheck(ValueExpression condition, TableDescriptor table) {
        return store(analyzer.spellCheck(condition, TableReference.of(table)), "check constraint");
    }

    public StoredExpression ofTriggerCondition(
            ValueExpression condition, TableDefinition table, TriggerDescriptor trigger) {
        return store(TriggerConditions.spell(condition, table, trigger, context), "trigger condition");
    }

    String showTriggerCondition(StoredExpression condition, TableDefinition table, boolean pretty) {
        return show(condition, TriggerConditions.parameters(table, context), pretty, UnaryOperator.identity());
    }

    public StoredExpression ofDomainCheck(ValueExpression condition, SqlType type) {
        return store(DomainExpressions.spellCheck(condition, type, context), "check constraint");
    }

    public StoredExpression ofGeneration(ValueExpression value, ColumnDescriptor column, TableDescriptor table) {
        Spelled spelled = analyzer.spellGeneration(value, column, TableReference.of(table));
        StoredExpression stored = store(spelled, "column generation expression");
        requireImmutable(spelled, "generation expression is not immutable");
        return stored;
    }

    public StoredExpression ofPredicate(ValueExpression condition, TableDescriptor table) {
        Spelled spelled = analyzer.spellPredicate(condition, TableReference.of(table));
        requireImmutable(spelled, "functions in index predicate must be marked IMMUTABLE");
        return store(spelled, "index predicate");
    }

    public IndexTraits.Computed ofKey(ValueExpression value, TableDescriptor table) {
        return key(analyzer.spellKey(value, TableReference.of(table)), TableExpressions.keyName(value));
    }

    public StoredExpression ofPartitionKey(ValueExpression value, TableDescriptor table) {
        Spelled spelled = analyzer.spellPartitionKey(value, TableReference.of(table));
        requireImmutable(spelled, "functions in partition key expression must be marked IMMUTABLE");
        return store(spelled, "partition key");
    }

    /// A condition with the operators and casts that suit new types of its columns.
    public StoredExpression retyped(StoredExpression condition, TableDefinition table) {
        Spelled spelled = analyzer.spell(condition, table.columns());
        DataType type = spelled.expression().type().type();
        if (type != Types.BOOL) {
            throw new SqlException(DATATYPE_MISMATCH, "argument of CHECK must be type boolean, not type " + type);
        }
        return store(spelled, "check constraint");
    }

    public IndexTraits.Computed retyped(IndexTraits.Computed part, TableDefinition table) {
        return key(analyzer.spell(part.expression(), table.columns()), part.name());
    }

    /// With the names that things have now, and with constants in the session's formats.
    public String show(StoredExpression stored, List<ColumnDescriptor> columns, boolean pretty) {
        return show(stored, columns, pretty, Keywords::quoteIdentifier);
    }

    public String showDomainCheck(TypeBody.Check check, SqlType type, boolean pretty) {
        List<ColumnDescriptor> value = List.of(ColumnDescriptor.of(0, DomainExpressions.VALUE, type));
        return show(new StoredExpression(check.condition()), value, pretty, UnaryOperator.identity());
    }

    private String show(
            StoredExpression stored, List<ColumnDescriptor> columns, boolean pretty, UnaryOperator<String> quoting) {
        Spelled spelled = analyzer.spell(stored, columns);
        return new ExpressionPrinter(
                        context.functions(),
                        context,
                        spelled.spellings(),
                        pretty ? Layout.PRETTY : Layout.INDENTED,
                        part -> part instanceof Expression.Parameter column
                                ? quoting.apply(columns.get(column.index()).name())
                                : null)
                .print(spelled.expression());
    }

    /// The columns and expressions of an index's key, as they would stand in CREATE INDEX.
    public List<String> showKey(TableDefinition table, IndexDescriptor index, boolean pretty) {
        List<String> parts = new ArrayList<>();
        for (int part = 0; part < index.keys().size(); part++) {
            IndexTraits.Computed computed = index.expressionAt(part);
            parts.add(showKeyPart(
                    table,
                    computed == null
                            ? StoredExpression.ofColumn(index.keys().get(part).column())
                            : computed.expression(),
                    pretty));
        }
        return parts;
    }

    public String showKeyPart(TableDefinition table, StoredExpression part, boolean pretty) {
        if (part.column() >= 0) {
            return DefinitionText.column(table, part.column());
        }
        String text = show(part, table.columns(), pretty);
        return CALL.matcher(part.text()).lookingAt() ? text : "(" + text + ")";
    }

    /// The start of the detail for a duplicate: `Key (a, b)=(1, 2)`.
    ///
    /// @param keys a vector for each part of the index's key
    public String showKey(TableDefinition table, int indexOid, Batch keys, int row) {
        IndexDescriptor index = requireNonNull(table.index(indexOid));
        List<DataType> types = index.attributes(table.columns()).stream()
                .map(column -> column.type().type())
                .toList();
        return DefinitionText.key(showKey(table, index, true), types, keys, row, context);
    }

    private IndexTraits.Computed key(Spelled spelled, String name) {
        requireImmutable(spelled, "functions in index expression must be marked IMMUTABLE");
        return new IndexTraits.Computed(
                store(spelled, "index expression"), name, spelled.expression().type());
    }

    private static void requireImmutable(Spelled spelled, String message) {
        if (!Expressions.isImmutable(spelled.expression())) {
            throw new SqlException(INVALID_OBJECT_DEFINITION, message);
        }
    }

    /// The objects that the expression names are locked, so that nobody drops one before the dependency is recorded.
    private StoredExpression store(Spelled spelled, String place) {
        ExpressionPrinter printer = new ExpressionPrinter(
                context.functions(), new FixedFormats(context), spelled.spellings(), Layout.FLAT, part -> {
                    int column = columnOf(part, place);
                    return column < 0 ? null : "$" + (column + 1);
                });
        StoredExpression stored = new StoredExpression(printer.print(spelled.expression()));
        lockNamed(stored);
        return stored;
    }

    void lockNamed(StoredExpression stored) {
        Dependencies dependencies = new Dependencies(context);
        for (ObjectAddress object : stored.objects()) {
            boolean exists;
            if (object.kind() == ObjectAddress.Kind.RELATION) {
                exists = context.catalog().table(dependencies.holderOf(object), LockMode.ACCESS_SHARE) != null;
            } else {
                dependencies.lock(object, LockMode.ACCESS_SHARE);
                exists = (object.kind() == ObjectAddress.Kind.TYPE
                                ? context.type(object.oid())
                                : context.routines().byOid(object.oid()))
                        != null;
            }
            if (!exists) {
                throw new SqlException(
                        object.kind() == ObjectAddress.Kind.RELATION ? UNDEFINED_TABLE : UNDEFINED_OBJECT,
                        object.kind().name().toLowerCase(Locale.ROOT) + " with OID "
                                + Integer.toUnsignedString(object.oid()) + " does not exist");
            }
        }
    }

    /// The index of the column that a part of an expression is, or −1.
    private static int columnOf(Expression part, String place) {
        if (part instanceof Variable.Computed value && value.name().equals(DomainExpressions.VALUE)) {
            return 0;
        }
        if (!(part instanceof Variable.Column column)) {
            return part instanceof Expression.Parameter parameter ? parameter.index() : -1;
        }
        return switch (column.attribute()) {
            case Attribute.Value(int index) -> index;
            case Attribute.Hidden(SystemColumn hidden)
            when hidden != SystemColumn.TABLEOID && !place.startsWith("index") ->
                throw new SqlException(
                        INVALID_COLUMN_REFERENCE,
                        "system column \"" + column.name() + "\" reference in " + place + " is invalid");
            default -> throw SqlException.notSupported(column.name() + " in " + place);
        };
    }

    /// Prints values as a new server would, in forms that are exact and mean the same under any settings. Objects have
    /// no names here, and so are printed as OIDs.
    record FixedFormats(TypeContext session) implements TypeContext, SettingValues {
        @Override
        public SettingValues settings() {
            return this;
        }

        @Override
        public <T> T get(Setting<T> setting) {
            return setting.defaultValue();
        }

        @Override
        public Instant transactionStart() {
            return session.transactionStart();
        }

        @Override
        public @Nullable DataType type(int oid) {
            return session.type(oid);
        }

        @Override
        public TypeBody body(int oid) {
            return session.body(oid);
        }

        @Override
        public boolean namesObjects() {
            return false;
        }

        @Override
        public int objectOid(ObjectKind kind, String name) {
            return session.objectOid(kind, name);
        }

        @Override
        public @Nullable String objectName(ObjectKind kind, int oid) {
            return null;
        }
    }
}
