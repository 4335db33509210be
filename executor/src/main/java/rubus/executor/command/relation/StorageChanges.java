package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ColumnOptions;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.NameList;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.DistributionRules;
import rubus.executor.command.common.OptionLists;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.DistributedBy;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.StorageOption;
import rubus.storage.table.TableAccessMethod;

/// The actions of ALTER TABLE that change how or where the rows are stored.
final class StorageChanges {
    private static final StorageOption.Flag REORGANIZE = new StorageOption.Flag("reorganize");

    private final CommandContext context;
    private final CatalogEditor editor;
    private final NewColumns columns;
    private final TableContents contents;

    StorageChanges(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.columns = new NewColumns(context);
        this.contents = new TableContents(context);
    }

    void setOptions(TableDescriptor table, List<Option> options) {
        if (table.hasStorage() && LongForm.of(null, options).accessMethod() != null) {
            setAccessMethod(exclusively(table), new AlterAction.SetAccessMethod(null, options));
        } else {
            replaceOptions(table, OptionLists.set(table.definition().allOptions(), OptionLists.forTable(options)));
        }
    }

    void replaceOptions(TableDescriptor table, Map<String, String> options) {
        if (table.kind() == RelationKind.VIEW) {
            new ViewCommands(context).setOptions(table, options);
            return;
        }
        TableAccessMethod method = table.storage().spec().method();
        Map<String, String> checked = method.checkOptions(options);
        if (method.needsRewrite(table.options(), checked)) {
            TableDescriptor locked = exclusively(table);
            contents.rewrite(locked, locked.definition().withAllOptions(checked));
        } else {
            editor.alter(table, table.definition().withAllOptions(checked));
        }
    }

    /// The options and encodings of the old kind mean nothing to the new one, and are dropped.
    void setAccessMethod(TableDescriptor table, AlterAction.SetAccessMethod action) {
        LongForm longForm = LongForm.of(action.method(), action.options());
        TableAccessMethod method = longForm.resolve(context);
        Map<String, String> options = OptionLists.forTable(longForm.options());
        if (method.oid() == table.definition().accessMethod()) {
            replaceOptions(table, OptionLists.set(table.definition().allOptions(), options));
            return;
        }
        TableDefinition converted = table.definition().withAccessMethod(method.oid(), method.checkOptions(options));
        for (ColumnDescriptor column : table.columns()) {
            converted = converted.withColumn(columns.encode(column, List.of(), converted));
        }
        contents.rewrite(table, converted);
    }

    void setEncoding(TableDescriptor table, ColumnDescriptor column, Map<String, String> encoding) {
        ColumnDescriptor encoded = columns.encode(column, encoding, table.definition());
        if (!encoded.encoding().equals(column.encoding())) {
            contents.rewrite(table, table.definition().withColumn(encoded));
        }
    }

    void setDistribution(TableDescriptor table, AlterAction.SetDistribution action) {
        Map<String, String> options = OptionLists.values(action.options());
        options.forEach((name, value) -> StorageOption.check(List.of(REORGANIZE), name, value));
        int segments = context.engine().segmentCount();
        TableDefinition definition = table.definition();
        if (action.distribution() != null) {
            definition = definition.withDistribution(
                    new DistributionRules(segments).forNewTable(definition, action.distribution()));
        }
        if (REORGANIZE.valueIn(options, false)
                || (segments > 1 && !definition.distribution().rule().equals(table.distribution()))) {
            contents.rewrite(table, definition);
        } else {
            editor.alter(table, definition);
        }
    }

    /// Takes back whatever [ColumnOptions] shows.
    void setColumnOptions(TableDescriptor table, AlterAction.SetColumnOptions action) {
        ColumnDescriptor column = ColumnChanges.existing(table, action.column(), "alter");
        if (action.reset()) {
            TableDescriptor plain = editor.alter(
                    table,
                    table.definition()
                            .withColumn(column.withOptions(OptionLists.reset(column.options(), action.options()))));
            setEncoding(
                    plain, plain.requireColumn(column.name()), OptionLists.reset(column.encoding(), action.options()));
            return;
        }
        Map<String, String> encoding = OptionLists.values(action.options());
        DistributedBy distribution =
                distribution(encoding.remove(ColumnOptions.DISTRIBUTED_BY), encoding.remove(ColumnOptions.DISTRIBUTED));
        Map<String, String> statistical = new LinkedHashMap<>(encoding);
        statistical.keySet().retainAll(ColumnOptions.STATISTICAL);
        statistical.forEach(StorageChanges::checkDistinct);
        encoding.keySet().removeAll(ColumnOptions.STATISTICAL);
        TableDescriptor current = editor.alter(
                table,
                table.definition().withColumn(column.withOptions(OptionLists.set(column.options(), statistical))));
        if (!encoding.isEmpty()) {
            try {
                setEncoding(current, current.requireColumn(column.name()), encoding);
            } catch (SqlException e) {
                throw e.state() != FEATURE_NOT_SUPPORTED
                        ? e
                        : new SqlException(
                                INVALID_PARAMETER_VALUE,
                                "unrecognized parameter \""
                                        + encoding.keySet().iterator().next() + '"',
                                e);
            }
        }
        if (distribution != null) {
            setDistribution(exclusively(table), new AlterAction.SetDistribution(distribution, List.of()));
        }
    }

    /// The sequences that the table owns follow it.
    void setLogged(TableDescriptor table, boolean logged) {
        if (table.namespace().isTemporary()) {
            throw new SqlException(
                    INVALID_TABLE_DEFINITION,
                    "cannot change logged status of table \"" + table.name() + "\" because it is temporary");
        }
        List<Integer> partners = logged
                ? table.definition().constraints(ForeignKey.class).stream()
                        .map(key -> key.parent().table())
                        .toList()
                : table.references().stream().map(key -> key.child().table()).toList();
        for (int oid : partners) {
            TableDefinition partner = requireNonNull(context.catalog().definition(oid));
            if (oid != table.oid() && partner.isUnlogged() == logged) {
                throw new SqlException(
                        INVALID_TABLE_DEFINITION,
                        "could not change table \"" + table.name() + "\" to "
                                + (logged
                                        ? "logged because it references unlogged"
                                        : "unlogged because it references logged")
                                + " table \"" + partner.relation().name() + '"');
            }
        }
        new SequenceCommands(context)
                .withOwned(table)
                .forEach(each -> editor.relabel(each, each.definition().withUnlogged(!logged)));
    }

    private TableDescriptor exclusively(TableDescriptor table) {
        return requireNonNull(context.catalog().table(table.oid(), LockMode.ACCESS_EXCLUSIVE));
    }

    private static @Nullable DistributedBy distribution(@Nullable String key, @Nullable String keyless) {
        if (key != null) {
            return new DistributedBy.Columns(NameList.parse(ColumnOptions.DISTRIBUTED_BY, key).stream()
                    .map(name -> new Identifier(name, 0))
                    .toList());
        }
        return switch (keyless) {
            case null -> null;
            case "randomly" -> new DistributedBy.Randomly();
            case "replicated" -> new DistributedBy.Replicated();
            default ->
                throw new SqlException(
                                INVALID_PARAMETER_VALUE,
                                "invalid value for enum option \"" + ColumnOptions.DISTRIBUTED + "\": " + keyless)
                        .detail("Valid values are \"randomly\" and \"replicated\".");
        };
    }

    private static void checkDistinct(String name, String value) {
        if (!value.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "invalid value for floating point option \"" + name + "\": " + value);
        }
        if (Double.parseDouble(value) < -1) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "value " + value + " out of bounds for option \"" + name + '"');
        }
    }
}
