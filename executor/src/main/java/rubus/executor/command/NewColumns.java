package rubus.executor.command;

import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.TOO_MANY_COLUMNS;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.SettingValues;
import rubus.catalog.setting.TableSettings;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.typing.Names;
import rubus.executor.syntax.tree.ColumnDefinition;
import rubus.executor.syntax.tree.LiteralKind;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.SourceExpression;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.TableAccessMethod;

/// Checks what a statement says about a column, and turns it into a descriptor.
final class NewColumns {
    private static final int MAX_COLUMNS = 1600;
    private static final Set<String> SERIAL_TYPES =
            Set.of("smallserial", "serial", "bigserial", "serial2", "serial4", "serial8");

    private final CommandContext context;

    NewColumns(CommandContext context) {
        this.context = context;
    }

    /// The column without the constraints that need an index.
    ColumnDescriptor describe(ColumnDefinition definition, int index) {

        ColumnDescriptor column = describe(index, definition.name().name(), type(definition.type()))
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
        return withDefault(column, definition.defaultValue());
    }

    ColumnDescriptor describe(int index, String name, SqlType type) {
        if (index >= MAX_COLUMNS) {
            throw new SqlException(TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
        }
        checkName(name);
        TypeCategory category = type.type().category();
        if (category == TypeCategory.PSEUDO || category == TypeCategory.UNKNOWN || hasPseudoElements(type.type())) {
            throw new SqlException(INVALID_TABLE_DEFINITION, "column \"" + name + "\" has pseudo-type " + type.type());
        }
        ColumnDescriptor column = ColumnDescriptor.of(index, name, type);
        return isToastable(column) ? withCompression(column, "default") : column;
    }

    /// The column with the options that its table's access method makes of an `ENCODING` clause, which may be empty.
    ColumnDescriptor encode(ColumnDescriptor column, List<Option> written, TableDefinition table) {
        TableAccessMethod method = context.catalog().accessMethods().stream()
                .filter(each -> each.oid() == table.accessMethod())
                .findFirst()
                .orElseThrow();
        return column.withEncoding(
                method.columnOptions(column.type().type(), OptionLists.values(written), table.options()));
    }

    ColumnDescriptor withDefault(ColumnDescriptor column, @Nullable SourceExpression value) {
        if (value == null || value.expression() instanceof ValueExpression.NullLiteral) {
            return column.withDefault(null);
        }
        Analyzer.defaultValue(value.expression(), column, context);
        if (value.expression() instanceof ValueExpression.Literal literal && literal.kind() == LiteralKind.STRING) {
            return column.withDefault(constantText(literal.text(), column.type().type()));
        }
        return column.withDefault(value.text());
    }

    /// A table does not know which session writes to it, so `default` means what the setting says now.
    ColumnDescriptor withCompression(ColumnDescriptor column, String method) {
        if (method.equals("default")) {
            boolean lz4 = context.settings().get(TableSettings.DEFAULT_TOAST_COMPRESSION)
                    == TableSettings.ToastCompression.LZ4;
            return column.withCompression(lz4 && isToastable(column) ? ValueCompression.LZ4 : null);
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
        if (name.name().schema() == null && SERIAL_TYPES.contains(name.name().name())) {
            throw SqlException.notSupported("type " + name).at(name.position());
        }
        return Analyzer.type(name, context.catalog());
    }

    /// A string as the value that it stands for in this session and at this moment, in a form that any session
    /// reads back the same. So `'now'` is fixed here, as in PostgreSQL.
    private String constantText(String written, DataType type) {
        String text = AnyValue.parse(SqlType.of(type), written, context).format(new DefaultFormats(context));
        if (type.equals(Types.BOOL)) {
            return Boolean.toString(text.equals("t"));
        }
        boolean isOwnLiteral = (type.equals(Types.INT4) && text.matches("\\d+"))
                || (type.equals(Types.NUMERIC) && text.matches("\\d+\\.\\d+"));
        return isOwnLiteral
                ? text
                : DefinitionText.literal(text) + "::" + SqlType.of(type).displayName();
    }

    private static boolean hasPseudoElements(DataType type) {
        DataType element = type.elementType();
        return element != null && element.category() == TypeCategory.PSEUDO;
    }

    private static boolean isToastable(ColumnDescriptor column) {
        return column.type().type().storage() != StorageStrategy.PLAIN.code();
    }

    /// Prints values as a new server would, in forms that are exact and mean the same under any settings.
    private record DefaultFormats(TypeContext session) implements TypeContext, SettingValues {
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
        public int objectOid(ObjectKind kind, String name) {
            return session.objectOid(kind, name);
        }

        @Override
        public @Nullable String objectName(ObjectKind kind, int oid) {
            return session.objectName(kind, oid);
        }
    }
}
