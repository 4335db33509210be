package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATA_CORRUPTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.generated.TypeCatalogs;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ColumnOptions;
import rubus.catalog.schema.ColumnStatistics;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Roles;
import rubus.catalog.schema.SequenceDefinition;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableStatistics;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.storage.compression.ValueCompression;
import rubus.storage.error.SqlException;
import rubus.storage.sequence.SequenceSteps;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.StorageStrategy;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Xid;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;

/// Reads definitions from the catalog tables, all under one snapshot. [DefinitionRows] is the inverse.
final class DefinitionReader {
    private final CatalogStore store;
    private final Snapshot snapshot;

    DefinitionReader(CatalogStore store, Snapshot snapshot) {
        this.store = store;
        this.snapshot = snapshot;
    }

    @Nullable
    Database database(String name) {
        SystemRow row = store.row(CatalogTables.DATABASE, snapshot, "datname", name);
        return row == null ? null : AccessTables.database(row);
    }

    List<Database> databases() {
        return store.all(CatalogTables.DATABASE, snapshot).stream()
                .map(AccessTables::database)
                .toList();
    }

    List<Database> databasesInUse() {
        return databases().stream()
                .filter(database -> !store.rows(
                                CatalogTables.FIGURES, snapshot, "dbid", database.oid(), CatalogTables.CLASS.oid())
                        .isEmpty())
                .toList();
    }

    Roles roles() {
        return AccessTables.roles(store, snapshot);
    }

    Protections protections() {
        return new Protections(store, snapshot);
    }

    TypeReader types() {
        return new TypeReader(store, snapshot);
    }

    Namespace namespace(int oid) {
        Namespace builtIn = store.builtIns().namespace(oid);
        return builtIn != null ? builtIn : namespace(require(CatalogTables.NAMESPACE, "oid", oid));
    }

    List<Namespace> namespaces() {
        return store.all(CatalogTables.NAMESPACE, snapshot).stream()
                .map(DefinitionReader::namespace)
                .toList();
    }

    @Nullable
    Relation relation(int oid) {
        SystemRow row = store.row(CatalogTables.CLASS, snapshot, "oid", oid);
        return row == null ? null : relation(row);
    }

    @Nullable
    Relation relation(Namespace namespace, String name) {
        SystemRow row = store.row(CatalogTables.CLASS, snapshot, "relname", name, namespace.oid());
        return row == null ? null : relation(row);
    }

    List<Relation> relations() {
        return store.all(CatalogTables.CLASS, snapshot).stream()
                .map(this::relation)
                .toList();
    }

    /// The definition of a relation that is not an index.
    @Nullable
    TableDefinition table(int oid) {
        SystemRow row = store.row(CatalogTables.CLASS, snapshot, "oid", oid);
        if (row == null || RelationKind.of(row.getChar("relkind")) == RelationKind.INDEX) {
            return null;
        }
        boolean isUnlogged = row.getChar("relpersistence") == 'u';
        if (row.getChar("relkind") == RelationKind.SEQUENCE.code()) {
            return TableDefinition.ofSequence(relation(row), row.getInt("relfilenode"), sequence(oid))
                    .withUnlogged(isUnlogged);
        }
        List<ColumnDescriptor> columns = columns(oid);
        List<SystemRow> constraints = store.rows(CatalogTables.CONSTRAINT, snapshot, "conrelid", oid);
        int toast = row.getInt("reltoastrelid");
        return new TableDefinition(
                relation(row),
                row.getInt("relam"),
                row.getInt("relfilenode"),
                options(row, "reloptions"),
                columns,
                store.rows(CatalogTables.INDEX, snapshot, "indrelid", oid).stream()
                        .map(index -> index(index, constraints))
                        .sorted(Comparator.comparingInt(IndexDescriptor::oid))
                        .toList(),
                constraints.stream().map(ConstraintRows::read).toList(),
                distribution(oid),
                toast == 0 ? null : table(toast),
                sides(oid, row.getInt("relam")),
                null,
                row.getBoolean("relhasrules") ? view(row) : null,
                row.getBoolean("relhastriggers") ? TriggerRows.read(oid, store, snapshot) : List.of(),
                PartitionRows.read(row, constraints, store, snapshot),
                isUnlogged);
    }

    PartitionMap partitions(int table) {
        return PartitionRows.below(table, store, snapshot);
    }

    private ViewQuery view(SystemRow relation) {
        SystemRow rule = require(CatalogTables.RULE, "ev_class", relation.getInt("oid"));
        return new ViewQuery(rule.getInt("oid"), rule.getString("ev_action"), relation.getBoolean("relispopulated"));
    }

    /// The foreign keys whose parent a table is, in order of OID. That of a partitioned table stands for its copies.
    List<ForeignKey> references(int table) {
        if (!require(CatalogTables.CLASS, "oid", table).getBoolean("relhastriggers")) {
            return List.of();
        }
        return dependenciesOn(ObjectAddress.ofRelation(table)).stream()
                .filter(each -> each.dependent().kind() == ObjectAddress.Kind.CONSTRAINT
                        && each.strength() == Dependency.Strength.NORMAL
                        && each.referenced().column() != 0)
                .map(each -> each.dependent().oid())
                .distinct()
                .sorted()
                .map(oid -> require(CatalogTables.CONSTRAINT, "oid", oid))
                .filter(row -> row.getChar("contype") == 'f' && row.getInt("conparentid") == 0)
                .map(row -> (ForeignKey) ConstraintRows.read(row))
                .toList();
    }

    List<ConstraintDescriptor> constraints(Namespace namespace, String name) {
        return store.rows(CatalogTables.CONSTRAINT, snapshot, "conname", name, namespace.oid()).stream()
                .map(ConstraintRows::read)
                .toList();
    }

    List<Dependency> dependenciesOn(ObjectAddress object) {
        return DependencyRows.on(object, store, snapshot);
    }

    List<Dependency> dependenciesOf(ObjectAddress object) {
        return DependencyRows.from(object, store, snapshot);
    }

    /// See [Dependencies#holderOf].
    int holderOf(ObjectAddress object) {
        return switch (object.kind()) {
            case RELATION -> {
                Relation relation = relation(object.oid());
                yield relation == null ? 0 : relation.table();
            }
            case DEFAULT -> holder(CatalogTables.DEFAULT, object, "adrelid");
            case CONSTRAINT -> holder(CatalogTables.CONSTRAINT, object, "conrelid");
            case TRIGGER -> holder(TriggerRows.TRIGGER, object, "tgrelid");
            case RULE -> holder(CatalogTables.RULE, object, "ev_class");
            default -> 0;
        };
    }

    private int holder(SystemRelation catalog, ObjectAddress object, String column) {
        SystemRow row = store.row(catalog, snapshot, "oid", object.oid());
        return row == null ? 0 : row.getInt(column);
    }

    private SequenceDefinition sequence(int oid) {
        SystemRow row = require(CatalogTables.SEQUENCE, "seqrelid", oid);
        return new SequenceDefinition(
                requireNonNull(store.builtIns().types().byOid(row.getInt("seqtypid"))),
                row.getLong("seqstart"),
                new SequenceSteps(
                        row.getLong("seqincrement"),
                        row.getLong("seqmin"),
                        row.getLong("seqmax"),
                        row.getBoolean("seqcycle")),
                row.getLong("seqcache"),
                dependenciesOf(ObjectAddress.ofRelation(oid)).stream()
                        .filter(each -> each.referenced().column() != 0)
                        .map(each -> new SequenceDefinition.Owner(
                                each.referenced().oid(),
                                each.referenced().column() - 1,
                                each.strength() == Dependency.Strength.INTERNAL))
                        .findFirst()
                        .orElse(null));
    }

    private @Nullable ColumnDefault columnDefault(int table, SystemRow attribute) {
        int number = attribute.getInt("attnum");
        if (attribute.getBoolean("atthasdef")) {
            SystemRow row = require(CatalogTables.DEFAULT, "adrelid", table, number);
            StoredExpression value = new StoredExpression(row.getString("adbin"));
            return attribute.getChar("attgenerated") == 's'
                    ? new ColumnDefault.Generated(row.getInt("oid"), value)
                    : new ColumnDefault.Declared(row.getInt("oid"), value);
        }
        char identity = attribute.getChar("attidentity");
        if (identity == '\0') {
            return null;
        }
        return dependenciesOn(ObjectAddress.ofColumn(table, number - 1)).stream()
                .filter(each -> each.strength() == Dependency.Strength.INTERNAL
                        && each.dependent().kind() == ObjectAddress.Kind.RELATION)
                .map(each -> new ColumnDefault.Identity(each.dependent().oid(), identity == 'a'))
                .findFirst()
                .orElseThrow(() -> new SqlException(DATA_CORRUPTED, "no owned sequence found"));
    }

    private List<TableDefinition> sides(int owner, int accessMethod) {
        List<TableDefinition> sides = new ArrayList<>();
        for (SideTableSpec spec : store.builtIns().sideTablesOf(accessMethod)) {
            Relation side = relation(SideTables.schemaOf(spec, store.builtIns()), spec.nameFor(owner));
            if (side != null) {
                sides.add(requireNonNull(table(side.oid())));
            }
        }
        return List.copyOf(sides);
    }

    TableStatistics statistics(TableDefinition table) {
        RelationFigures figures = StatisticsRows.figures(require(CatalogTables.CLASS, "oid", table.oid()));
        Map<Integer, ColumnStatistics> columns = new HashMap<>();
        for (SystemRow row : store.rows(CatalogTables.STATISTIC, snapshot, "starelid", table.oid())) {
            ColumnDescriptor column = table.columns().get(row.getInt("staattnum") - 1);
            columns.put(column.index(), StatisticsRows.column(row, column.type().type()));
        }
        return new TableStatistics(figures, Map.copyOf(columns));
    }

    /// The transaction before whose end a snapshot must not have been taken if it is to use the index, or else
    /// [Xid#INVALID]. A build lists a chain of HOT updates under the key of its last version only, which is the
    /// wrong key for a snapshot that sees an earlier one.
    long safeAfter(IndexDescriptor index) {
        StoredCatalog.Version version = store.versions(CatalogTables.INDEX, snapshot, "indexrelid", index.oid())
                .getFirst();
        long xid = snapshot.widen(version.xmin());
        boolean recent = xid < snapshot.transaction().manager().nextXid();
        return version.row().getBoolean("indcheckxmin") && recent ? xid : Xid.INVALID;
    }

    private Relation relation(SystemRow row) {
        int oid = row.getInt("oid");
        RelationKind kind = RelationKind.of(row.getChar("relkind"));
        int table = kind == RelationKind.INDEX
                ? require(CatalogTables.INDEX, "indexrelid", oid).getInt("indrelid")
                : oid;
        Namespace namespace = namespace(row.getInt("relnamespace"));
        return new Relation(oid, namespace, row.getString("relname"), kind, row.getInt("relowner"), table);
    }

    private List<ColumnDescriptor> columns(int table) {
        Map<Integer, Map<String, String>> encodings = new HashMap<>();
        store.rows(CatalogTables.ENCODING, snapshot, "attrelid", table)
                .forEach(row -> encodings.put(row.getInt("attnum"), options(row, "attoptions")));
        return store.rows(CatalogTables.ATTRIBUTE, snapshot, "attrelid", table).stream()
                .filter(row -> row.getInt("attnum") > 0)
                .map(row -> column(table, row, encodings.getOrDefault(row.getInt("attnum"), Map.of())))
                .toList();
    }

    private ColumnDescriptor column(int table, SystemRow row, Map<String, String> encoding) {
        int number = row.getInt("attnum");
        DataType type = typeOf(row);
        Map<String, String> options = new LinkedHashMap<>(options(row, "attoptions"));
        options.keySet().retainAll(ColumnOptions.STATISTICAL);
        List<AnyValue> missing = row.getArray("attmissingval", type);
        ValueCompression compression = Arrays.stream(ValueCompression.values())
                .filter(method -> method.sqlName().charAt(0) == row.getChar("attcompression"))
                .findFirst()
                .orElse(null);
        return new ColumnDescriptor(
                number - 1,
                row.getString("attname"),
                new SqlType(type, row.getInt("atttypmod")),
                row.getBoolean("attnotnull"),
                columnDefault(table, row),
                row.getBoolean("attisdropped"),
                StorageStrategy.of(row.getChar("attstorage")),
                compression,
                row.getInt("attstattarget"),
                missing.isEmpty() ? null : missing.getFirst(),
                encoding,
                Collections.unmodifiableMap(options));
    }

    /// A dropped column has forgotten its type. Any other that takes the same room will do.
    private DataType typeOf(SystemRow attribute) {
        TypeRegistry types = store.builtIns().types();
        int length = attribute.getInt("attlen");
        char alignment = attribute.getChar("attalign");
        DataType type = attribute.getBoolean("attisdropped")
                ? types.all().stream()
                        .filter(each -> each.length() == length)
                        .filter(each -> TypeCatalogs.alignmentOf(each) == alignment)
                        .findFirst()
                        .orElse(null)
                : types().type(attribute.getInt("atttypid"));
        if (type == null) {
            throw new SqlException(
                            UNDEFINED_OBJECT,
                            "type of column \"" + attribute.getString("attname") + "\" does not exist")
                    .hint("The plug-in that declares it may be missing from the class path.");
        }
        return type;
    }

    private IndexDescriptor index(SystemRow row, List<SystemRow> constraints) {
        int oid = row.getInt("indexrelid");
        Timing timing = constraints.stream()
                .filter(each -> each.getInt("conindid") == oid && each.getInt("confrelid") == 0)
                .map(ConstraintRows::timing)
                .findFirst()
                .orElse(Timing.of(!row.getBoolean("indimmediate"), false));
        return IndexRows.read(row, require(CatalogTables.CLASS, "oid", oid), columns(oid), timing);
    }

    /// A TOAST table has no policy. Its rows lie wherever those that point to them do.
    private DistributionPolicy distribution(int table) {
        SystemRow row = store.row(CatalogTables.DISTRIBUTION, snapshot, "localoid", table);
        if (row == null) {
            return DistributionPolicy.RANDOM;
        }
        if (row.getChar("policytype") == 'r') {
            return DistributionPolicy.REPLICATED;
        }
        List<Integer> key = columnIndexes(row, "distkey");
        boolean explicit = store.row(CatalogTables.EXPLICIT_DISTRIBUTION, snapshot, "localoid", table) != null;
        return explicit ? DistributionPolicy.explicit(key) : DistributionPolicy.byDefault(key);
    }

    private SystemRow require(SystemRelation catalog, String firstColumn, Object... key) {
        SystemRow row = store.row(catalog, snapshot, firstColumn, key);
        if (row == null) {
            throw new SqlException(DATA_CORRUPTED, catalog.name() + " has no row for " + Arrays.toString(key));
        }
        return row;
    }

    private static Namespace namespace(SystemRow row) {
        return new Namespace(row.getInt("oid"), row.getString("nspname"), row.getInt("nspowner"));
    }

    static Map<String, String> options(SystemRow row, String column) {
        Map<String, String> options = new LinkedHashMap<>();
        for (AnyValue element : row.getArray(column, Types.TEXT)) {
            String[] parts =
                    ((BytesVector) element.vector()).getString(element.row()).split("=", 2);
            options.put(parts[0], parts[1]);
        }
        return Collections.unmodifiableMap(options);
    }

    static List<Integer> columnIndexes(SystemRow row, String column) {
        return integers(row, column, Types.INT2).stream()
                .map(number -> number - 1)
                .toList();
    }

    static List<Integer> integers(SystemRow row, String column, DataType type) {
        return row.getArray(column, type).stream()
                .map(element -> (int) ((LongVector) element.vector()).get(element.row()))
                .toList();
    }
}
