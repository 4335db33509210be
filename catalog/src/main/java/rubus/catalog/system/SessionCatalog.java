package rubus.catalog.system;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.LOCK_NOT_AVAILABLE;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Rows;
import rubus.catalog.function.Signature;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.setting.ClientSettings;
import rubus.catalog.setting.NameList;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.vector.BatchSource;

/// A session's [Catalog]: the built-in objects, the database's shared cache, and its own transaction's edits.
public final class SessionCatalog implements Catalog {
    /// Where PostgreSQL's `information_schema` has domains, their names stand for the base types.
    private static final Map<String, DataType> STANDARD_TYPES = Map.of(
            "sql_identifier",
            Types.NAME,
            "character_data",
            Types.VARCHAR,
            "yes_or_no",
            Types.VARCHAR,
            "cardinal_number",
            Types.INT4,
            "time_stamp",
            Types.TIMESTAMPTZ);

    private final SystemCatalog server;
    private final Access access;
    private final Database database;
    private final DatabaseCatalog shared;
    private final BuiltIns builtIns;
    private final FunctionContext session;
    private final PendingEdits edits;
    private final Sequences sequences;
    private final LargeObjects largeObjects;
    private final SessionTypes userTypes = new SessionTypes(this);
    private volatile @Nullable SearchPath searchPath;
    private volatile int temporarySchema;

    SessionCatalog(SystemCatalog server, Database database, DatabaseCatalog shared, FunctionContext session) {
        this.server = server;
        this.access = new Access(this, session);
        this.database = database;
        this.shared = shared;
        this.builtIns = shared.builtIns();
        this.session = session;
        this.edits = new PendingEdits(shared.cache());
        this.sequences = new Sequences(session, this);
        this.largeObjects = new LargeObjects(session, this);
    }

    @Override
    public Database database() {
        return database;
    }

    @Override
    public TypeRegistry types() {
        return builtIns.types();
    }

    @Override
    public @Nullable TypeDefinition typeDefinition(int oid) {
        return userTypes.definition(oid);
    }

    @Override
    public @Nullable DataType type(@Nullable String schema, String name) {
        int oid = StoredExpression.oidOf(StoredExpression.TYPES, schema, name);
        if (oid != 0) {
            return type(oid);
        }
        for (Namespace namespace : schema == null
                ? searchPath(true)
                : Stream.ofNullable(namespace(schema)).toList()) {
            DataType type = namespace.equals(Namespace.INFORMATION_SCHEMA)
                    ? STANDARD_TYPES.get(name)
                    : userTypes.type(namespace, name);
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    @Override
    public @Nullable CompositeType rowType(int relation) {
        return Relation.isBuiltIn(relation) ? null : (CompositeType) userTypes.rowType(relation);
    }

    public Map<Integer, Signature> supportFunctions() {
        return builtIns.supportFunctions();
    }

    @Override
    public List<TableAccessMethod> accessMethods() {
        return builtIns.accessMethods();
    }

    @Override
    public long version() {
        long committed = shared.version();
        return edits.isEmpty()
                ? Math.max(committed, edits.endedAt())
                : edits.ownCache().version();
    }

    @Override
    public boolean hasUncommittedChanges() {
        return !edits.isEmpty();
    }

    @Override
    public List<Namespace> searchPath(boolean implicit) {
        NameList setting = session.settings().get(ClientSettings.SEARCH_PATH);
        Namespaces namespaces = cachedNamespaces();
        SearchPath path = searchPath;
        if (path == null || !path.isFor(setting, session.user(), namespaces)) {
            path = SearchPath.of(
                    setting,
                    session.user(),
                    namespaces,
                    namespaces.get(temporarySchema),
                    schema -> access.has(Securable.SCHEMA, schema.oid(), Privilege.USAGE));
            searchPath = path;
        }
        return implicit ? path.implicit() : path.explicit();
    }

    @Override
    public @Nullable Namespace namespace(String name) {
        return name.equals(Namespace.TEMPORARY_ALIAS)
                ? namespace(temporarySchema)
                : cachedNamespaces().get(name);
    }

    @Override
    public int temporarySchema() {
        return temporarySchema;
    }

    @Override
    public @Nullable Namespace namespace(int oid) {
        return cachedNamespaces().get(oid);
    }

    @Override
    public void requireUsage(@Nullable String schema) {
        Namespace namespace = schema == null ? null : namespace(schema);
        if (namespace != null) {
            access.require(Securable.SCHEMA, namespace.oid(), namespace.name(), Privilege.USAGE);
        }
    }

    @Override
    public List<Namespace> namespaces() {
        return cachedNamespaces().all();
    }

    @Override
    public @Nullable Role role(String name) {
        return access.roles().get(name);
    }

    @Override
    public @Nullable Role role(int oid) {
        return access.roles().get(oid);
    }

    @Override
    public List<Role> roles() {
        return access.roles().all();
    }

    @Override
    public List<Database> databases() {
        return read(DefinitionReader::databases);
    }

    @Override
    public int databaseOf(int relation) {
        return shared.storage().databaseOf(relation);
    }

    @Override
    public @Nullable TableDefinition constrainedBy(int constraint) {
        return definition(read(reader -> reader.holderOf(ObjectAddress.Kind.CONSTRAINT.address(constraint))));
    }

    @Override
    public List<ConstraintDescriptor> constraints(Namespace namespace, String name) {
        return read(reader -> reader.constraints(namespace, name));
    }

    @Override
    public @Nullable Relation relation(@Nullable String schema, String name) {
        if (schema != null) {
            Namespace namespace = namespace(schema);
            return namespace == null ? null : relationIn(namespace, name);
        }
        for (Namespace namespace : searchPath(true)) {
            Relation relation = relationIn(namespace, name);
            if (relation != null) {
                return relation;
            }
        }
        return null;
    }

    @Override
    public @Nullable Relation relation(int oid) {
        if (Relation.isBuiltIn(oid)) {
            return builtIns.relation(oid);
        }
        Relation cached = edits.touches(oid) ? null : shared.cache().relation(oid);
        return cached != null ? cached : load(reader -> reader.relation(oid));
    }

    @Override
    public List<Relation> relations() {
        return Stream.concat(builtIns.relations().stream(), read(DefinitionReader::relations).stream())
                .toList();
    }

    @Override
    public @Nullable Relation lock(@Nullable String schema, String name, LockMode mode, boolean wait) {
        Transaction transaction = session.transaction();
        long version = shared.cache().version();
        Relation relation = relation(schema, name);
        while (relation != null) {
            if (isAnothers(relation.namespace()) && mode != LockMode.ACCESS_EXCLUSIVE) {
                throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot access temporary tables of other sessions");
            }
            LockTag tag = lockTag(relation.table());
            if (wait) {
                transaction.lock(tag, mode);
            } else if (!transaction.tryLock(tag, mode)) {
                String written = schema == null ? name : schema + "." + name;
                throw new SqlException(LOCK_NOT_AVAILABLE, "could not obtain lock on relation \"" + written + "\"");
            }
            if (version == shared.cache().version()) {
                return relation;
            }
            version = shared.cache().version();
            Relation current = relation(schema, name);
            if (current != null && current.table() == relation.table()) {
                return current;
            }
            transaction.unlock(tag, mode);
            relation = current;
        }
        return null;
    }

    @Override
    public @Nullable TableDefinition definition(int oid) {
        if (Relation.isBuiltIn(oid)) {
            return builtIns.definition(oid);
        }
        CatalogCache cache = edits.cacheFor(oid);
        TableDefinition table = cache.definition(oid);
        if (table == null) {
            long version = cache.version();
            table = read(reader -> reader.table(oid));
            if (table != null) {
                cache.keep(table, version);
            }
        }
        return table;
    }

    @Override
    public @Nullable TableDescriptor describe(int oid) {
        if (Relation.isBuiltIn(oid)) {
            return shared.describeBuiltIn(oid);
        }
        CatalogCache cache = edits.cacheFor(oid);
        TableDescriptor table = cache.table(oid);
        if (table == null) {
            long version = cache.version();
            table = read(reader -> shared.describeStored(oid, reader));
            if (table != null) {
                cache.keep(table, version);
            }
        }
        return table;
    }

    @Override
    public @Nullable TableDescriptor table(int oid, LockMode mode) {
        LockTag tag = lockTag(oid);
        session.transaction().lock(tag, mode);
        TableDescriptor table = describe(oid);
        if (table == null) {
            session.transaction().unlock(tag, mode);
        }
        return table;
    }

    @Override
    public BatchSource generatedRows(TableDescriptor table, int segment) {
        return table.kind() == RelationKind.SEQUENCE
                ? new Rows(
                        table.definition().columnTypes(),
                        List.of(sequences.state(table.definition())).iterator())
                : SystemRows.open(builtIns.declaration(table.oid()), shared, session, segment);
    }

    /// The catalog of a session that [SystemCatalog#connect] has served.
    static SessionCatalog of(FunctionContext session) {
        return (SessionCatalog) session.catalog();
    }

    SystemCatalog server() {
        return server;
    }

    Access access() {
        return access;
    }

    /// Notes an edit of roles or of a database's privileges, which bears on what is allowed, and so on what a search
    /// path finds, in every database.
    void changeSharedObjects() {
        Set<Integer> catalogs = Set.of(CatalogTables.ROLE.oid(), CatalogTables.NAMESPACE.oid());
        session.transaction().addListener(new TransactionListener() {
            @Override
            public void committed() {
                server.sharedObjectsChanged(catalogs);
            }
        });
        edits.add(session.transaction(), catalogs);
    }

    DatabaseCatalog shared() {
        return shared;
    }

    LargeObjects largeObjects() {
        return largeObjects;
    }

    Sequences sequences() {
        return sequences;
    }

    void setTemporarySchema(int oid) {
        temporarySchema = oid;
        searchPath = null;
    }

    PendingEdits edits() {
        return edits;
    }

    /// Reads under the latest snapshot. A session's workers take turns, because they share its transaction.
    synchronized <T extends @Nullable Object> T read(Function<DefinitionReader, T> query) {
        try (Snapshot snapshot = session.transaction().latestSnapshot()) {
            return query.apply(new DefinitionReader(shared.store(), snapshot));
        }
    }

    LockTag lockTag(int relation) {
        return new LockTag.Relation(databaseOf(relation), relation);
    }

    /// Must come before anything in the schema is read that will be kept until the [#version] changes.
    void lookInto(Namespace schema) {
        if (isAnothers(schema)) {
            shared.cache().exposeTemporaries();
        }
    }

    /// Whether it is the temporary schema of another session.
    boolean isAnothers(Namespace schema) {
        return schema.isTemporary() && schema.oid() != temporarySchema;
    }

    private Namespaces cachedNamespaces() {
        CatalogCache cache = edits.cacheFor(CatalogTables.NAMESPACE.oid());
        Namespaces namespaces = cache.namespaces();
        if (namespaces == null) {
            long version = cache.version();
            namespaces = new Namespaces(builtIns.namespaces(), read(DefinitionReader::namespaces));
            cache.keep(namespaces, version);
        }
        return namespaces;
    }

    private @Nullable Relation relationIn(Namespace namespace, String name) {
        lookInto(namespace);
        RelationName key = new RelationName(namespace.oid(), name);
        Relation relation = builtIns.relation(key);
        if (relation != null || namespace.oid() == Namespace.CATALOG.oid()) {
            return relation;
        }
        relation = shared.cache().relation(key);
        return relation != null && !edits.touches(relation.oid())
                ? relation
                : load(reader -> reader.relation(namespace, name));
    }

    private @Nullable Relation load(Function<DefinitionReader, @Nullable Relation> query) {
        long version = shared.cache().version();
        Relation relation = read(query);
        if (relation != null && !edits.touches(relation.oid())) {
            shared.cache().keep(relation, version);
        }
        return relation;
    }
}
