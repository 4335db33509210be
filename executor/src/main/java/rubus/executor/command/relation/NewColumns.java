package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_OBJECT_DEFINITION;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.TOO_MANY_COLUMNS;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.typing.Names;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.OptionLists;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.syntax.tree.ColumnDefinition;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.TableAccessMethod;

/// Checks what a statement says about a column, and turns it into a descriptor.
public final class NewColumns {
    private static final int MAX_COLUMNS = 1600;

    private final CommandContext context;

    public NewColumns(CommandContext context) {
        this.context = context;
    }

    /// The next column of a table, without its constraints. If it needs a sequence, that is created.
    ColumnDescriptor describe(ColumnDefinition definition, TableDefinition table) {
        ColumnDescriptor column = describe(
                        table.columns().size(), definition.name().name(), type(definition.type()))
                .withNotNull(definition.notNull());
        if (definition.collation() != null) {
            Names.checkCollation(
                    definition.collation(),
                    column.type().type(),
                    definition.collation().position());
        }
        if (definition.storage() != null) {
            column = withStorage(column, definition.storage());
        }
        if (definition.compression() != null) {
            column = withCompression(column, definition.compression());
        }
        if (definition.identity() != null) {
            return withIdentity(column.withNotNull(true), definition.identity(), table);
        }
        if (definition.type().serialType() != null) {
            int sequence = new SequenceCommands(context).createFor(table, column, null);
            return declare(column.withNotNull(true), StoredExpression.nextValue(sequence));
        }
        return withDefault(column, definition.defaultValue());
    }

    ColumnDescriptor withIdentity(ColumnDescriptor column, ColumnDefinition.Identity identity, TableDefinition table) {
        int sequence = new SequenceCommands(context).createFor(table, column, identity.options());
        return column.withDefault(new ColumnDefault.Identity(sequence, identity.always()));
    }

    public ColumnDescriptor describe(int index, String name, SqlType type) {
        if (index >= MAX_COLUMNS) {
            throw new SqlException(TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
        }
        checkName(name);
        checkType(name, type.type());
        return ColumnDescriptor.of(index, name, type);
    }

    /// Fails unless values of the type can be stored.
    static void checkType(String column, DataType type) {
        if (type.category() == TypeCategory.PSEUDO
                || type.category() == TypeCategory.UNKNOWN
                || hasPseudoElements(type)) {
            throw new SqlException(INVALID_TABLE_DEFINITION, "column \"" + column + "\" has pseudo-type " + type);
        }
    }

    /// The column with the options that its table's access method makes of an `ENCODING` clause, which may be empty.
    ColumnDescriptor encode(ColumnDescriptor column, List<Option> written, TableDefinition table) {
        return encode(column, OptionLists.values(written), table);
    }

    ColumnDescriptor encode(ColumnDescriptor column, Map<String, String> written, TableDefinition table) {
        TableAccessMethod method = context.catalog().accessMethods().stream()
                .filter(each -> each.oid() == table.accessMethod())
                .findFirst()
                .orElseThrow();
        return column.withEncoding(method.columnOptions(column.type().type(), written, table.options()));
    }

    ColumnDescriptor withDefault(ColumnDescriptor column, @Nullable ValueExpression value) {
        return declare(column, value == null ? null : new StoredExpressions(context).ofDefault(value, column));
    }

    ColumnDescriptor withGeneration(ColumnDescriptor column, ValueExpression value, TableDescriptor table) {
        return column.withDefault(new ColumnDefault.Generated(
                new CatalogEditor(context).newOid(),
                new StoredExpressions(context).ofGeneration(value, column, table)));
    }

    /// Fails if one generated column reads another.
    static void checkGenerations(TableDescriptor table) {
        for (ColumnDescriptor column : table.liveColumns()) {
            if (column.defaultValue() instanceof ColumnDefault.Generated generated) {
                for (int index : generated.expression().columns()) {
                    if (table.columns().get(index).isGenerated()) {
                        throw new SqlException(
                                        INVALID_OBJECT_DEFINITION,
                                        "cannot use generated column \""
                                                + table.columns().get(index).name()
                                                + "\" in column generation expression")
                                .detail("A generated column cannot reference another generated column.");
                    }
                }
            }
        }
    }

    private ColumnDescriptor declare(ColumnDescriptor column, @Nullable StoredExpression value) {
        return column.withDefault(
                value == null ? null : new ColumnDefault.Declared(new CatalogEditor(context).newOid(), value));
    }

    static ColumnDescriptor withCompression(ColumnDescriptor column, String method) {
        if (method.equals("default")) {
            return column.withCompression(null);
        }
        if (!isToastable(column)) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    "column data type " + column.type().type() + " does not support compression");
        }
        return column.withCompression(Arrays.stream(ValueCompression.values())
                .filter(each -> each.sqlName().equals(method))
                .findFirst()
                .orElseThrow(() ->
                        new SqlException(INVALID_PARAMETER_VALUE, "invalid compression method \"" + method + "\"")));
    }

    static ColumnDescriptor withStorage(ColumnDescriptor column, String name) {
        if (name.equalsIgnoreCase("default")) {
            return column.withStorage(StorageStrategy.of(column.type().type().storage()));
        }
        StorageStrategy strategy = Arrays.stream(StorageStrategy.values())
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new SqlException(INVALID_PARAMETER_VALUE, "invalid storage type \"" + name + "\""));
        if (strategy != StorageStrategy.PLAIN && !isToastable(column)) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "column data type " + column.type().type() + " can only have storage PLAIN");
        }
        return column.withStorage(strategy);
    }

    static void checkName(String name) {
        if (SystemColumn.named(name) != null) {
            throw new SqlException(
                    DUPLICATE_COLUMN, "column name \"" + name + "\" conflicts with a system column name");
        }
    }

    private SqlType type(TypeName name) {
        String integer = name.serialType();
        if (integer == null) {
            return Analyzer.type(name, context.catalog());
        }
        if (name.array()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "array of serial is not implemented").at(name.position());
        }
        return Analyzer.type(
                new TypeName(QualifiedName.system(integer, name.position()), name.modifiers(), false),
                context.catalog());
    }

    private static boolean hasPseudoElements(DataType type) {
        DataType element = type.elementType();
        return element != null && element.category() == TypeCategory.PSEUDO;
    }

    private static boolean isToastable(ColumnDescriptor column) {
        return column.type().type().storage() != StorageStrategy.PLAIN.code();
    }

    /// The columns that hold a query's results, of which the first may be given other names.
    List<ColumnDescriptor> ofQuery(List<AnalyzedStatement.ResultColumn> results, List<Identifier> names) {
        Map<String, ColumnDescriptor> columns = new LinkedHashMap<>();
        for (AnalyzedStatement.ResultColumn result : results) {
            int index = columns.size();
            String name = index < names.size() ? names.get(index).name() : result.name();
            if (columns.put(name, describe(index, name, result.type())) != null) {
                throw ColumnDescriptor.repeated(name);
            }
        }
        return List.copyOf(columns.values());
    }
}
