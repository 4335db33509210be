package rubus.catalog.schema;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DUPLICATE_TABLE;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_SCHEMA_NAME;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.user.CompositeType;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.vector.BatchSource;

/// One session's view of its database: all that has been committed, whatever the session's snapshot, and the changes of
/// its own transaction.
///
/// Except for [#version], [#hasUncommittedChanges], [#database] and [#types], its methods need a transaction. Only the
/// session's thread may take locks; its parallel workers may call the rest. A null `schema` stands for the search path.
public interface Catalog {
    Database database();

    /// The types that come with the server.
    TypeRegistry types();

    /// What a user's type is in this session's eyes; null for any other OID.
    @Nullable
    TypeDefinition typeDefinition(int oid);

    /// The type with this name in `pg_type`, built in or not.
    @Nullable
    DataType type(@Nullable String schema, String name);

    default @Nullable DataType type(int oid) {
        TypeDefinition definition = typeDefinition(oid);
        return definition != null ? definition.type() : types().byOid(oid);
    }

    /// The type of a relation's rows. A built-in relation has none.
    @Nullable
    CompositeType rowType(int relation);

    /// Whether the type's name alone finds it.
    default boolean isVisible(DataType type) {
        TypeDefinition definition = typeDefinition(type.oid());
        return type(null, definition == null ? type.name() : definition.name()) == type;
    }

    /// The name of a type whose modifiers are not known, as SQL text.
    default String typeName(DataType type) {
        return type.isUserDefined() ? typeName(SqlType.of(type)) : type.displayName();
    }

    /// The type as SQL text, with its schema if the search path would not find it otherwise.
    default String typeName(SqlType type) {
        TypeDefinition definition = typeDefinition(type.type().oid());
        DataType element = type.type().elementType();
        if (definition == null) {
            return type.displayName();
        }
        if (element != null) {
            return typeName(SqlType.of(element)) + "[]";
        }
        String schema = isVisible(type.type())
                ? ""
                : Keywords.quoteIdentifier(definition.namespace().name()) + ".";
        return schema + Keywords.quoteIdentifier(definition.name());
    }

    /// A number that changes whenever a definition or statistic that this session sees may have. Sessions that
    /// report the same number see the same catalog. To validate a plan, take its locks first and compare this
    /// afterwards.
    long version();

    /// Whether the session sees definitions that others do not.
    boolean hasUncommittedChanges();

    /// The schemas in `search_path` that exist, in order.
    ///
    /// @param implicit whether to include the schemas that name lookup searches unasked
    List<Namespace> searchPath(boolean implicit);

    @Nullable
    Namespace namespace(String name);

    @Nullable
    Namespace namespace(int oid);

    /// The OID of the schema that the session has last made for its temporary objects; 0 if it never has.
    int temporarySchema();

    @Nullable
    Role role(String name);

    @Nullable
    Role role(int oid);

    /// Fails if a name is qualified with a schema that the current role may not look into.
    void requireUsage(@Nullable String schema);

    /// Every schema of the database, in order of OID.
    List<Namespace> namespaces();

    List<Role> roles();

    List<Database> databases();

    /// The OID of the database under which a relation is stored and locked; 0 if all databases share it.
    int databaseOf(int relation);

    /// The definition of the table that has the constraint with this OID.
    @Nullable
    TableDefinition constrainedBy(int constraint);

    /// The constraints with one name, on any tables of a schema.
    List<ConstraintDescriptor> constraints(Namespace namespace, String name);

    /// The access methods for tables.
    List<TableAccessMethod> accessMethods();

    /// Finds a relation without locking it. A schema that does not exist has none.
    @Nullable
    Relation relation(@Nullable String schema, String name);

    @Nullable
    Relation relation(int oid);

    /// Every relation of the database, the built-in ones too.
    List<Relation> relations();

    /// Finds a relation and locks it, or for an index its table, until the transaction ends. If the name comes to
    /// mean something else during the wait, it starts again.
    ///
    /// @param wait if false, a lock that is not free is error 55P03
    @Nullable
    Relation lock(@Nullable String schema, String name, LockMode mode, boolean wait);

    /// The definition of a table, TOAST table or view, without locking it.
    @Nullable
    TableDefinition definition(int oid);

    /// The table, TOAST table or view with this OID, on which the caller holds a lock; null if there is none.
    @Nullable
    TableDescriptor describe(int oid);

    /// Locks the table, TOAST table or view with this OID, and describes it; null if there is none by then.
    @Nullable
    TableDescriptor table(int oid, LockMode mode);

    /// The rows of a system relation or sequence that are not stored, with all of its columns.
    ///
    /// @param segment the one whose point of view to take, or −1 for the coordinator's
    BatchSource generatedRows(TableDescriptor table, int segment);

    /// Finds, locks and describes a table, TOAST table or view, or fails.
    default TableDescriptor table(@Nullable String schema, String name, LockMode mode) {
        Relation relation = lock(schema, name, mode, true);
        if (relation == null) {
            throw undefinedRelation(schema, name);
        }
        if (relation.kind() == RelationKind.INDEX || relation.kind() == RelationKind.COMPOSITE_TYPE) {
            throw new SqlException(
                    WRONG_OBJECT_TYPE, "\"" + name + "\" is " + relation.kind().withArticle());
        }
        return requireNonNull(describe(relation.oid()));
    }

    default Namespace requireNamespace(String name) {
        Namespace namespace = namespace(name);
        if (namespace == null) {
            throw undefinedNamespace(name);
        }
        return namespace;
    }

    /// Fails if a name of three parts begins with another database.
    default void checkDatabase(@Nullable String name, String wholeName) {
        if (name != null && !name.equals(database().name())) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "cross-database references are not implemented: \"" + wholeName + "\"");
        }
    }

    /// Whether the relation's name alone finds it.
    default boolean isVisible(Relation relation) {
        Relation found = relation(null, relation.name());
        return found != null && found.oid() == relation.oid();
    }

    /// The relation's name as SQL text, with its schema if the search path would not find it otherwise.
    default String displayName(Relation relation) {
        return isVisible(relation) ? Keywords.quoteIdentifier(relation.name()) : qualifiedName(relation);
    }

    /// The relation's name with its schema, as SQL text. The session's temporary schema goes by its alias.
    default String qualifiedName(Relation relation) {
        return relation.namespace().oid() == temporarySchema()
                ? Namespace.TEMPORARY_ALIAS + "." + Keywords.quoteIdentifier(relation.name())
                : relation.qualifiedName();
    }

    /// The definition that a relation is part of: its own, or for an index its table's.
    default @Nullable TableDefinition definitionOf(int relationOid) {
        Relation relation = relation(relationOid);
        return relation == null ? null : definition(relation.table());
    }

    static SqlException undefinedNamespace(String name) {
        return new SqlException(INVALID_SCHEMA_NAME, "schema \"" + name + "\" does not exist");
    }

    static SqlException duplicateRelation(String name) {
        return new SqlException(DUPLICATE_TABLE, "relation \"" + name + "\" already exists");
    }

    static SqlException undefinedRelation(@Nullable String schema, String name) {
        String written = schema == null ? name : schema + "." + name;
        return new SqlException(UNDEFINED_TABLE, "relation \"" + written + "\" does not exist");
    }
}
