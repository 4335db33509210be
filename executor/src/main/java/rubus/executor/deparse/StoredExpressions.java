package rubus.executor.deparse;

import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.SettingValues;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeContext;
import rubus.executor.analysis.DomainExpressions;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.analysis.TableExpressions.Spelled;
import rubus.executor.deparse.ExpressionPrinter.Layout;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// Makes [StoredExpression]s of what statements say, and shows them to users.
public final class StoredExpressions {
    /// The condition of a CHECK constraint, and the indexes of the columns that it reads.
    public record Condition(StoredExpression expression, List<Integer> columns) {}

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
                : store(spelled).expression;
    }

    public StoredExpression ofParameterDefault(ValueExpression value, DataType type) {
        return store(analyzer.spellParameterDefault(value, type)).expression;
    }

    public Condition ofCheck(ValueExpression condition, TableDescriptor table) {
        return store(analyzer.spellCheck(condition, new TableReference(table, table.name(), false)));
    }

    public StoredExpression ofDomainCheck(ValueExpression condition, SqlType type) {
        return store(DomainExpressions.spellCheck(condition, type, context)).expression;
    }

    /// A constraint's condition with the operators and casts that suit new types of its columns.
    public Condition retyped(StoredExpression condition, TableDefinition table) {
        return store(analyzer.spellCheck(condition, table));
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

    /// The relations that the expression names are locked, so that nobody drops one before the dependency is recorded.
    private Condition store(Spelled spelled) {
        Set<Integer> columns = new LinkedHashSet<>();
        ExpressionPrinter printer = new ExpressionPrinter(
                context.functions(), new FixedFormats(context), spelled.spellings(), Layout.FLAT, part -> {
                    int column = columnOf(part);
                    if (column < 0) {
                        return null;
                    }
                    columns.add(column);
                    return "$" + (column + 1);
                });
        StoredExpression stored = new StoredExpression(printer.print(spelled.expression()));
        lockNamed(stored);
        return new Condition(stored, List.copyOf(columns));
    }

    void lockNamed(StoredExpression stored) {
        for (int oid : stored.relations()) {
            Catalog catalog = context.catalog();
            Relation relation = catalog.relation(oid);
            if (relation == null || catalog.table(relation.table(), LockMode.ACCESS_SHARE) == null) {
                throw new SqlException(
                        UNDEFINED_TABLE, "relation with OID " + Integer.toUnsignedString(oid) + " does not exist");
            }
        }
    }

    /// The index of the column that a part of an expression is, or −1.
    private static int columnOf(Expression part) {
        if (part instanceof Variable.Computed value && value.name().equals(DomainExpressions.VALUE)) {
            return 0;
        }
        if (!(part instanceof Variable.Column column)) {
            return part instanceof Expression.Parameter parameter ? parameter.index() : -1;
        }
        return switch (column.attribute()) {
            case Attribute.Value(int index) -> index;
            case Attribute.Hidden(SystemColumn hidden)
            when hidden != SystemColumn.TABLEOID ->
                throw new SqlException(
                        INVALID_COLUMN_REFERENCE,
                        "system column \"" + column.name() + "\" reference in check constraint is invalid");
            default -> throw SqlException.notSupported(column.name() + " in a check constraint");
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
