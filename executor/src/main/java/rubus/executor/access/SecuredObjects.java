package rubus.executor.access;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.NamespaceEditor;
import rubus.catalog.system.PrivilegeEditor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.DomainType;
import rubus.executor.command.common.Targets;
import rubus.executor.command.routine.RoutineCommands;
import rubus.executor.function.catalog.ObjectNames;
import rubus.executor.syntax.tree.AccessControl.ObjectName;
import rubus.executor.syntax.tree.AccessControl.ObjectType;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.RoutineCommand;
import rubus.executor.syntax.tree.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LongVector;

/// Finds the objects that GRANT and OWNER TO name, and locks them against being dropped.
record SecuredObjects(AccessContext context) {
    static Securable kindOf(ObjectType type) {
        return switch (type) {
            case TABLE, VIEW, MATERIALIZED_VIEW, INDEX -> Securable.TABLE;
            case SEQUENCE -> Securable.SEQUENCE;
            case DATABASE -> Securable.DATABASE;
            case SCHEMA -> Securable.SCHEMA;
            case FUNCTION, PROCEDURE, ROUTINE -> Securable.FUNCTION;
            case TYPE, DOMAIN -> Securable.TYPE;
            case LARGE_OBJECT -> Securable.LARGE_OBJECT;
            case LANGUAGE -> Securable.LANGUAGE;
            case TABLESPACE -> Securable.TABLESPACE;
        };
    }

    /// The object, which is not one of those that are built in and have no stored row.
    Secured find(ObjectType type, ObjectName written) {
        String name = written.name().name();
        Secured object = switch (type) {
            case TABLE, VIEW, MATERIALIZED_VIEW, INDEX, SEQUENCE -> relation(type, written.name());
            case DATABASE ->
                new Secured(
                        Securable.DATABASE,
                        new DatabaseCommands(context)
                                .lock(name, LockMode.ACCESS_SHARE)
                                .oid(),
                        name,
                        null);
            case SCHEMA -> new Secured(Securable.SCHEMA, schema(name).oid(), name, null);
            case FUNCTION, PROCEDURE, ROUTINE ->
                Secured.of(new RoutineCommands(context)
                        .lock(
                                RoutineCommand.Kind.valueOf(type.name()),
                                new RoutineCommand.Reference(written.name(), written.parameters())));
            case TYPE, DOMAIN -> type(type, written.name());
            case LARGE_OBJECT -> largeObject(name);
            case LANGUAGE, TABLESPACE -> throw builtIn(kindOf(type));
        };
        if (!new PrivilegeEditor(context).isStored(object.kind(), object.oid())) {
            throw builtIn(object.kind());
        }
        return object;
    }

    /// What `ALL TABLES IN SCHEMA` and its kin stand for.
    List<Secured> allIn(ObjectType type, String schemaName) {
        Namespace schema = schema(schemaName);
        context.catalog().requireUsage(schemaName);
        if (new NamespaceEditor(context).isBuiltIn(schema)) {
            throw builtIn(kindOf(type));
        }
        if (kindOf(type) == Securable.FUNCTION) {
            return new Dependencies(context)
                    .on(ObjectAddress.Kind.SCHEMA.address(schema.oid())).stream()
                            .filter(each -> each.dependent().kind() == ObjectAddress.Kind.ROUTINE)
                            .flatMap(each -> Stream.ofNullable(
                                    context.routines().byOid(each.dependent().oid())))
                            .filter(routine -> type == ObjectType.ROUTINE
                                    || routine.isProcedure() == (type == ObjectType.PROCEDURE))
                            .map(Secured::of)
                            .toList();
        }
        return context.catalog().relations().stream()
                .filter(relation -> relation.namespace().oid() == schema.oid()
                        && relation.kind().securable() == kindOf(type))
                .filter(relation -> relation.kind() != RelationKind.INDEX
                        && context.catalog().table(relation.oid(), LockMode.ACCESS_SHARE) != null)
                .map(Secured::of)
                .toList();
    }

    Namespace schema(String name) {
        Namespace schema = new NamespaceEditor(context).lock(name, LockMode.ACCESS_SHARE);
        if (schema == null) {
            throw Catalog.undefinedNamespace(name);
        }
        return schema;
    }

    private Secured relation(ObjectType type, QualifiedName name) {
        Relation relation = new Targets(context).require(name, LockMode.ACCESS_SHARE, true, _ -> {});
        RelationKind expected = type == ObjectType.TABLE ? relation.kind() : RelationKind.valueOf(type.name());
        if (relation.kind() != expected) {
            throw Targets.wrongKind(relation, expected.withArticle());
        }
        if (relation.kind().isDependent()) {
            throw builtIn(Securable.TABLE);
        }
        return Secured.of(relation);
    }

    private Secured type(ObjectType written, QualifiedName name) {
        DataType type = ObjectNames.type(context.catalog(), new TypeName(name, List.of(), false));
        TypeDefinition definition = context.catalog().typeDefinition(type.oid());
        if (definition == null) {
            throw builtIn(Securable.TYPE);
        }
        if (written == ObjectType.DOMAIN && !(type instanceof DomainType)) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + name.name() + "\" is not a domain");
        }
        if (definition.body() instanceof TypeBody.Fields fields
                && Objects.requireNonNull(context.catalog().relation(fields.relation()))
                                .kind()
                        != RelationKind.COMPOSITE_TYPE) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, name.name() + " is a table's row type")
                    .hint("Use the table instead.");
        }
        if (definition.body() == null) {
            throw new SqlException(SqlState.INVALID_GRANT_OPERATION, "cannot set privileges of array types")
                    .hint("Set the privileges of the element type instead.");
        }
        return new Secured(
                Securable.TYPE, type.oid(), context.catalog().typeName(SqlType.of(type)), definition.namespace());
    }

    private Secured largeObject(String number) {
        LongVector oid = new LongVector();
        Types.OID.parse(Bytes.of(number), DataType.NO_TYPMOD, oid, 0, context);
        if (!new PrivilegeEditor(context).isStored(Securable.LARGE_OBJECT, (int) oid.get(0))) {
            throw new SqlException(UNDEFINED_OBJECT, "large object " + number + " does not exist");
        }
        return new Secured(Securable.LARGE_OBJECT, (int) oid.get(0), number, null);
    }

    private static SqlException builtIn(Securable kind) {
        return SqlException.notSupported("changing the owner or the privileges of a built-in " + kind.noun());
    }
}
