package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Signature;
import rubus.catalog.generated.GeneratedCatalogs;
import rubus.catalog.generated.SupportFunction;
import rubus.catalog.plugin.Extension;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.Plugins;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.storage.error.SqlException;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.BatchSource;

/// Everything that a server and its plug-ins declare. It is the same for all databases.
final class BuiltIns {

    private final TypeRegistry types;
    private final TableAccessMethod heap = new HeapAccessMethod();
    private final List<TableAccessMethod> accessMethods;
    private final List<Namespace> namespaces;
    private final List<Extension> extensions;
    private final Map<Integer, Signature> supportFunctions;

    /// By the OID of the relation, or of its TOAST table.
    private final Map<Integer, SystemRelation> declarations = new HashMap<>();

    private final List<SystemRelation> relations;
    private final Map<Integer, TableDefinition> definitions = new HashMap<>();
    private final Map<Integer, Relation> byOid = new LinkedHashMap<>();
    private final Map<RelationName, Relation> byName = new HashMap<>();
    private final Map<Integer, KeptRows> fixedRows = new ConcurrentHashMap<>();

    /// Made on first use, for all catalogs in one pass. Two sessions that race make equal maps.
    private volatile @Nullable Map<Integer, List<SystemRow>> rowsByCatalog;

    BuiltIns(Plugins plugins, TypeRegistry types) {
        this.types = types;
        accessMethods = join(List.of(heap), plugins.all(Plugin::accessMethods));
        namespaces = join(
                List.of(Namespace.CATALOG, Namespace.TOAST, Namespace.INFORMATION_SCHEMA),
                plugins.all(Plugin::namespaces));
        extensions = join(
                List.of(Extension.PLPGSQL, Extension.UUID_OSSP, Extension.PGCRYPTO), plugins.all(Plugin::extensions));
        supportFunctions = SupportFunction.declare(types, accessMethods);
        relations = Stream.of(CatalogTables.ALL, GeneratedCatalogs.all(), plugins.all(Plugin::relations))
                .flatMap(List::stream)
                .toList();
        relations.forEach(this::add);
    }

    TypeRegistry types() {
        return types;
    }

    TableAccessMethod heap() {
        return heap;
    }

    List<TableAccessMethod> accessMethods() {
        return accessMethods;
    }

    TableAccessMethod accessMethod(int oid) {
        return accessMethods.stream()
                .filter(method -> method.oid() == oid)
                .findFirst()
                .orElseThrow(
                        () -> new SqlException(UNDEFINED_OBJECT, "access method with OID " + oid + " does not exist")
                                .hint("The plug-in that declares it may be missing from the class path."));
    }

    /// None if the method's plug-in is missing, so that its tables can still be listed.
    List<SideTableSpec> sideTablesOf(int accessMethod) {
        return accessMethods.stream()
                .filter(method -> method.oid() == accessMethod)
                .flatMap(method -> method.sideTables().stream())
                .toList();
    }

    Map<Integer, Signature> supportFunctions() {
        return supportFunctions;
    }

    List<Extension> extensions() {
        return extensions;
    }

    List<Namespace> namespaces() {
        return namespaces;
    }

    @Nullable
    Namespace namespace(int oid) {
        return namespaces.stream().filter(each -> each.oid() == oid).findFirst().orElse(null);
    }

    List<SystemRelation> declarations() {
        return relations;
    }

    /// The declaration of a table or view; for a TOAST table, that of its owner.
    SystemRelation declaration(int oid) {
        return requireNonNull(declarations.get(oid));
    }

    @Nullable
    TableDefinition definition(int oid) {
        return definitions.get(oid);
    }

    Collection<Relation> relations() {
        return byOid.values();
    }

    @Nullable
    Relation relation(int oid) {
        return byOid.get(oid);
    }

    @Nullable
    Relation relation(RelationName name) {
        return byName.get(name);
    }

    /// The definition of the stored system table with this name, in whichever schema.
    TableDefinition systemTable(String name) {
        return relations.stream()
                .filter(each -> each.isStored() && each.name().equals(name))
                .map(each -> definitions.get(each.oid()))
                .findFirst()
                .orElseThrow();
    }

    /// Whether a table or index has files on the segments rather than with the coordinator.
    boolean isOnSegments(Relation relation) {
        return !relation.isBuiltIn() || declaration(relation.table()).isOnSegments();
    }

    boolean isShared(int relationOid) {
        Relation relation = relation(relationOid);
        return relation != null && declaration(relation.table()).shared();
    }

    /// The rows by which a stored catalog would describe the built-in objects. They must not be changed.
    List<SystemRow> rowsIn(SystemRelation catalog) {
        Map<Integer, List<SystemRow>> rows = rowsByCatalog;
        if (rows == null) {
            rows = Stream.concat(
                            namespaces.stream().map(DefinitionRows::of),
                            relations.stream()
                                    .map(each -> requireNonNull(definition(each.oid())))
                                    .flatMap(each -> DefinitionRows.of(each, this, 0).stream()))
                    .collect(Collectors.groupingBy(row -> row.relation().oid()));
            rowsByCatalog = rows;
        }
        return rows.getOrDefault(catalog.oid(), List.of());
    }

    /// The generated rows of a relation, which are made the first time. Nothing may change the batches.
    BatchSource fixedRows(int relation, Supplier<BatchSource> rows) {
        return fixedRows
                .computeIfAbsent(
                        relation,
                        _ -> KeptRows.of(requireNonNull(definition(relation)).columnTypes(), rows.get()))
                .open();
    }

    private void add(SystemRelation declaration) {
        TableDefinition table = define(declaration);
        table.withDependents().forEach(each -> {
            declarations.put(each.oid(), declaration);
            definitions.put(each.oid(), each);
        });
        table.relations().forEach(relation -> {
            boolean taken = byOid.put(relation.oid(), relation) != null
                    || byName.put(RelationName.of(relation), relation) != null;
            if (taken || !relation.isBuiltIn()) {
                throw new IllegalArgumentException("the name or OID of " + relation + " is taken");
            }
        });
    }

    List<ColumnDescriptor> columns(List<SystemRelation.Column> declared) {
        List<ColumnDescriptor> columns = new ArrayList<>();
        for (SystemRelation.Column column : declared) {
            SqlType type = SqlType.of(types.declared(column.type()));
            columns.add(ColumnDescriptor.of(columns.size(), column.name(), type).withNotNull(column.notNull()));
        }
        return List.copyOf(columns);
    }

    private TableDefinition define(SystemRelation declaration) {
        List<ColumnDescriptor> columns = columns(declaration.columns());
        int oid = declaration.oid();
        TableDefinition table = new TableDefinition(
                new Relation(
                        oid, declaration.namespace(), declaration.name(), declaration.kind(), Role.BOOTSTRAP_OID, oid),
                declaration.kind() == RelationKind.VIEW ? 0 : heap.oid(),
                declaration.isStored() ? oid : 0,
                Map.of(),
                columns,
                List.of(),
                List.of(),
                declaration.isOnSegments() ? DistributionPolicy.RANDOM : DistributionPolicy.COORDINATOR,
                null);
        for (SystemRelation.Key index : declaration.indexes()) {
            List<KeyColumn> keys = index.columns().stream()
                    .map(name -> columns.get(declaration.indexOf(name)))
                    .map(column ->
                            KeyColumn.ascending(column.index(), column.type().type()))
                    .toList();
            table = table.withIndex(IndexDescriptor.of(index.oid(), index.name(), keys, index.unique(), false));
        }
        if (declaration.query() != null) {
            return table.withView(new ViewQuery(oid, declaration.query(), true));
        }
        int toast = declaration.toastOid();
        return toast == 0 ? table : table.withToast(ToastTables.define(table, heap.oid(), toast, toast + 1));
    }

    private static <T> List<T> join(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
