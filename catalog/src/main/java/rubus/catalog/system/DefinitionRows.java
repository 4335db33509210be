package rubus.catalog.system;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import rubus.catalog.generated.OperatorClasses;
import rubus.catalog.generated.TypeCatalogs;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.storage.compression.ValueCompression;
import rubus.storage.relation.IndexSpec;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Bytes;

/// The catalog rows that stand for a definition. [DefinitionReader] is the inverse.
final class DefinitionRows {
    /// The bits of `pg_index.indoption`.
    static final int DESCENDING = 1;

    static final int NULLS_FIRST = 2;

    private final TableDefinition table;
    private final int segments;
    private final List<SystemRow> rows = new ArrayList<>();

    private DefinitionRows(TableDefinition table, int segments) {
        this.table = table;
        this.segments = segments;
    }

    /// The rows for a table, its TOAST table and the indexes of both. The figures in `pg_class` are left at zero.
    static List<SystemRow> of(TableDefinition table, int segments) {
        return table.withDependents()
                .flatMap(each -> new DefinitionRows(each, segments).render().stream())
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
        rows.addAll(DependencyRows.of(table));
        if (table.sequence() != null) {
            addSequence(table.sequence());
        }
        if (table.relation().kind().storesRows() && !table.relation().isBuiltIn()) {
            addDistribution(table.distribution());
        }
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
        rows.add(attribute(table.oid(), column));
        if (!column.encoding().isEmpty()) {
            rows.add(new SystemRow(CatalogTables.ENCODING)
                    .set("attrelid", table.oid())
                    .set("attnum", column.number())
                    .set("filenum", column.number())
                    .set("attoptions", settings(column.encoding())));
        }
        if (column.defaultValue() instanceof ColumnDefault.Declared(int oid, StoredExpression value)) {
            rows.add(new SystemRow(CatalogTables.DEFAULT)
                    .set("oid", oid)
                    .set("adrelid", table.oid())
                    .set("adnum", column.number())
                    .set("adbin", value.text()));
        }
    }

    private void addIndex(IndexDescriptor index) {
        List<ColumnDescriptor> columns =
                index.columns().stream().map(table.columns()::get).toList();
        rows.add(relation(table.relationOf(index), IndexDescriptor.ACCESS_METHOD_OID, index.fileNode(), index.options())
                .set("relnatts", columns.size()));
        List<String> names = DefinitionText.distinctNames(
                columns.stream().map(ColumnDescriptor::name).toList());
        for (int i = 0; i < columns.size(); i++) {
            rows.add(attribute(
                    index.oid(),
                    ColumnDescriptor.of(i, names.get(i), columns.get(i).type())));
        }
        rows.add(new SystemRow(CatalogTables.INDEX)
                .set("indexrelid", index.oid())
                .set("indrelid", table.oid())
                .set("indnatts", columns.size())
                .set("indnkeyatts", columns.size())
                .set("indisunique", index.unique())
                .set("indisprimary", index.primary())
                .set("indimmediate", true)
                .set("indisclustered", index.clustered())
                .set("indisvalid", index.isValid())
                .set("indisready", index.state() != IndexSpec.State.DECLARED)
                .set("indislive", true)
                .set("indkey", numbers(index.columns()))
                .set(
                        "indcollation",
                        columns.stream()
                                .map(column ->
                                        TypeCatalogs.collationOf(column.type().type()))
                                .toList())
                .set(
                        "indclass",
                        columns.stream()
                                .map(column ->
                                        OperatorClasses.defaultFor(column.type().type()))
                                .toList())
                .set(
                        "indoption",
                        index.keys().stream().map(DefinitionRows::orderBits).toList()));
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

    private static SystemRow relation(Relation relation, int accessMethod, int fileNode, Map<String, String> options) {

        return new SystemRow(CatalogTables.CLASS)
                .set("oid", relation.oid())
                .set("relname", relation.name())
                .set("relnamespace", relation.namespace().oid())
                .set("relowner", relation.owner())
                .set("relam", accessMethod)
                .set("relfilenode", fileNode)
                .set("relpersistence", 'p')
                .set("relkind", relation.kind().code())
                .set("relispopulated", true)
                .set("relreplident", relation.kind().storesRows() && !relation.isBuiltIn() ? 'd' : 'n')
                .set("reloptions", options.isEmpty() ? null : settings(options));
    }

    private static List<String> settings(Map<String, String> options) {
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
                .set("atthasdef", column.defaultValue() instanceof ColumnDefault.Declared)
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

    private static int orderBits(KeyColumn key) {
        return (key.descending() ? DESCENDING : 0) | (key.nullsFirst() ? NULLS_FIRST : 0);
    }
}
