package rubus.catalog.system;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import rubus.catalog.generated.TypeCatalogs;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ColumnOptions;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.storage.compression.ValueCompression;
import rubus.storage.vector.Bytes;

/// The catalog rows that stand for a definition. [DefinitionReader] is the inverse.
final class DefinitionRows {

    private final TableDefinition table;
    private final BuiltIns builtIns;
    private final int segments;
    private final List<SystemRow> rows = new ArrayList<>();

    private DefinitionRows(TableDefinition table, BuiltIns builtIns, int segments) {
        this.table = table;
        this.builtIns = builtIns;
        this.segments = segments;
    }

    /// The rows for a table, its TOAST table and the indexes of both. The figures in `pg_class` are left at zero.
    static List<SystemRow> of(TableDefinition table, BuiltIns builtIns, int segments) {
        return table.withDependents()
                .flatMap(each -> new DefinitionRows(each, builtIns, segments).render().stream())
                .toList();
    }

    static SystemRow of(Namespace namespace) {
        return new SystemRow(CatalogTables.NAMESPACE)
                .set("oid", namespace.oid())
                .set("nspname", namespace.name())
                .set("nspowner", namespace.owner());
    }

    private List<SystemRow> render() {
        TableDefinition toast = table.toast();
        rows.add(relation(table.relation(), table.accessMethod(), table.fileNode(), table.options())
                .set("relnatts", table.columns().size())
                .set("reltoastrelid", toast == null ? 0 : toast.oid())
                .set(
                        "relchecks",
                        table.constraints(ConstraintDescriptor.Check.class).size())
                .set("relhasrules", table.view() != null)
                .set("relispopulated", table.view() == null || table.view().isPopulated())
                .set("relhasindex", !table.indexes().isEmpty()));
        if (table.view() != null) {
            addRule(table.view());
        }
        if (table.relation().kind() != RelationKind.VIEW && table.relation().kind() != RelationKind.COMPOSITE_TYPE) {
            for (SystemColumn column : SystemColumn.values()) {
                ColumnDescriptor described =
                        ColumnDescriptor.of(column.number() - 1, column.columnName(), SqlType.of(column.type()));
                rows.add(attribute(table.oid(), described.withNotNull(true).withStatisticsTarget(0)));
            }
        }
        table.columns().forEach(this::addColumn);
        table.indexes().forEach(this::addIndex);
        table.constraints().forEach(constraint -> rows.add(ConstraintRows.of(table, constraint)));
        table.triggers().forEach(trigger -> rows.add(TriggerRows.of(table, trigger)));
        rows.addAll(DependencyRows.of(table));
        if (table.sequence() != null) {
            addSequence(table.sequence());
        }
        if (table.relation().kind().storesRows() && !table.relation().isBuiltIn()) {
            addDistribution(table.distribution());
        }
        PartitionRows.complete(table, rows);
        return rows;
    }

    private void addRule(ViewQuery query) {
        rows.add(new SystemRow(CatalogTables.RULE)
                .set("oid", query.rule())
                .set("rulename", ViewQuery.RULE_NAME)
                .set("ev_class", table.oid())
                .set("ev_type", '1')
                .set("ev_enabled", 'O')
                .set("is_instead", true)
                .set("ev_qual", "<>")
                .set("ev_action", query.text()));
    }

    private void addColumn(ColumnDescriptor column) {
        Map<String, String> options = options(column);
        rows.add(attribute(table.oid(), column).set("attoptions", options.isEmpty() ? null : settings(options)));
        if (!column.encoding().isEmpty()) {
            rows.add(new SystemRow(CatalogTables.ENCODING)
                    .set("attrelid", table.oid())
                    .set("attnum", column.number())
                    .set("filenum", column.number())
                    .set("attoptions", settings(column.encoding())));
        }
        ColumnDefault value = column.defaultValue();
        if (value != null && value.oid() != 0) {
            rows.add(new SystemRow(CatalogTables.DEFAULT)
                    .set("oid", value.oid())
                    .set("adrelid", table.oid())
                    .set("adnum", column.number())
                    .set("adbin", value.expression().text()));
        }
    }

    private Map<String, String> options(ColumnDescriptor column) {
        if (column.dropped()
                || !table.relation().kind().storesRows()
                || table.relation().isBuiltIn()) {
            return column.options();
        }
        return ColumnOptions.of(
                table,
                column,
                builtIns.accessMethod(table.accessMethod())
                        .columnOptions(column.type().type(), Map.of(), table.options()));
    }

    private void addIndex(IndexDescriptor index) {
        List<ColumnDescriptor> attributes = index.attributes(table.columns());
        rows.add(relation(table.relationOf(index), IndexDescriptor.ACCESS_METHOD_OID, index.fileNode(), index.options())
                .set("relnatts", attributes.size()));
        attributes.forEach(column -> rows.add(attribute(index.oid(), column)));
        rows.add(IndexRows.of(table, index));
    }

    private void addSequence(SequenceDefinition sequence) {
        rows.add(new SystemRow(CatalogTables.SEQUENCE)
                .set("seqrelid", table.oid())
                .set("seqtypid", sequence.type().oid())
                .set("seqstart", sequence.start())
                .set("seqincrement", sequence.steps().increment())
                .set("seqmax", sequence.steps().maximum())
                .set("seqmin", sequence.steps().minimum())
                .set("seqcache", sequence.cache())
                .set("seqcycle", sequence.steps().cycles()));
    }

    private void addDistribution(DistributionPolicy policy) {
        rows.add(new SystemRow(CatalogTables.DISTRIBUTION)
                .set("localoid", table.oid())
                .set("policytype", policy.equals(DistributionPolicy.REPLICATED) ? 'r' : 'p')
                .set("numsegments", segments)
                .set("distkey", numbers(policy.rule().columns()))
                .set("distclass", Collections.nCopies(policy.rule().columns().size(), 0)));
        if (!policy.isDefault()) {
            rows.add(new SystemRow(CatalogTables.EXPLICIT_DISTRIBUTION).set("localoid", table.oid()));
        }
    }

    private SystemRow relation(Relation relation, int accessMethod, int fileNode, Map<String, String> options) {

        return new SystemRow(CatalogTables.CLASS)
                .set("oid", relation.oid())
                .set("relname", relation.name())
                .set("relnamespace", relation.namespace().oid())
                .set("relowner", relation.owner())
                .set("relam", accessMethod)
                .set("relfilenode", fileNode)
                .set("relpersistence", table.persistence())
                .set("relkind", relation.kind().code())
                .set("relispopulated", true)
                .set("relreplident", relation.kind().storesRows() && !relation.isBuiltIn() ? 'd' : 'n')
                .set("reloptions", options.isEmpty() ? null : settings(options));
    }

    static List<String> settings(Map<String, String> options) {
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .toList();
    }

    private static SystemRow attribute(int relation, ColumnDescriptor column) {
        DataType type = column.type().type();
        ValueCompression compression = column.compression();
        AnyValue missing = column.missingValue();
        return new SystemRow(CatalogTables.ATTRIBUTE)
                .set("attrelid", relation)
                .set("attname", column.name())
                .set("atttypid", column.dropped() ? 0 : type.oid())
                .set("attstattarget", column.statisticsTarget())
                .set("attlen", type.length())
                .set("attnum", column.number())
                .set("attndims", type.elementType() == null ? 0 : 1)
                .set("attcacheoff", -1)
                .set("atttypmod", column.type().typmod())
                .set("attbyval", TypeCatalogs.isPassedByValue(type))
                .set("attalign", TypeCatalogs.alignmentOf(type))
                .set("attstorage", column.storage().code())
                .set(
                        "attcompression",
                        compression == null ? '\0' : compression.sqlName().charAt(0))
                .set("attnotnull", column.notNull())
                .set(
                        "atthasdef",
                        column.defaultValue() != null && column.defaultValue().oid() != 0)
                .set("attgenerated", column.isGenerated() ? 's' : '\0')
                .set(
                        "attidentity",
                        column.defaultValue() instanceof ColumnDefault.Identity identity
                                ? (identity.always() ? 'a' : 'd')
                                : '\0')
                .set("atthasmissing", missing != null)
                .set("attisdropped", column.dropped())
                .set("attislocal", true)
                .set("attcollation", TypeCatalogs.collationOf(type))
                .set("attmissingval", missing == null ? null : array(type, List.of(missing)));
    }

    /// The value of an `anyarray` column.
    static Bytes array(DataType elementType, List<AnyValue> elements) {
        ArrayBuilder array = new ArrayBuilder(elementType);
        elements.forEach(array::add);
        return array.build().bytes();
    }

    static List<Integer> numbers(List<Integer> columns) {
        return columns.stream().map(index -> index + 1).toList();
    }
}
