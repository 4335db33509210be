package rubus.executor.command.type;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.DEPENDENT_OBJECTS_STILL_EXIST;
import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_SCHEMA_NAME;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Comments;
import rubus.catalog.system.PrivilegeEditor;
import rubus.catalog.system.TypeEditor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.user.DomainType;
import rubus.catalog.type.user.EnumType;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.typing.Names;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.removal.Removal;
import rubus.executor.function.catalog.ObjectNames;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.TypeStatement;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// The statements about users' types, and what dropping one takes.
public final class TypeCommands {
    /// It keeps out whoever changes or drops the type, and not those who use it.
    private static final LockMode CHANGING = LockMode.SHARE_UPDATE_EXCLUSIVE;

    private final CommandContext context;
    private final Catalog catalog;
    private final TypeEditor editor;
    private final Targets targets;

    public TypeCommands(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.editor = new TypeEditor(context);
        this.targets = new Targets(context);
    }

    public void execute(TypeStatement statement) {
        switch (statement) {
            case TypeStatement.CreateEnum create ->
                create(
                        create.name(),
                        TypeCategory.ENUM,
                        EnumType::new,
                        _ -> new EnumLabels(context).of(create.labels()));
            case TypeStatement.CreateDomain create -> createDomain(create);
            case TypeStatement.CreateComposite create -> {
                requireFree(targets.relationSchema(create.name()), create.name().name());
                new CompositeAttributes(context).create(create);
            }
            case TypeStatement.Alter alter -> {
                DataType type = ObjectNames.type(catalog, new TypeName(alter.name(), List.of(), false));
                if (alter.noun() == TypeStatement.Noun.DOMAIN && !(type instanceof DomainType)) {
                    throw new SqlException(WRONG_OBJECT_TYPE, catalog.typeName(type) + " is not a domain");
                }
                alter.changes().forEach(change -> alter(changeable(type), change));
            }
            case TypeStatement.Drop drop -> drop(drop);
            case TypeStatement.Comment comment -> comment(comment);
        }
    }

    private void createDomain(TypeStatement.CreateDomain statement) {
        SqlType parent = Analyzer.type(statement.base(), catalog);
        Access.of(context).requireUsage(parent.type());
        TypeCategory category = parent.type().category();
        if (category == TypeCategory.PSEUDO || category == TypeCategory.UNKNOWN) {
            throw new SqlException(
                    DATATYPE_MISMATCH, "\"" + statement.base() + "\" is not a valid base type for a domain");
        }
        if (statement.collation() != null) {
            Names.checkCollation(statement.collation(), parent.type(), 0);
        }
        editor.hold(parent.type());
        create(
                statement.name(),
                category,
                name -> new DomainType(name, parent),
                domain -> new DomainRules(context, domain).of(statement.clauses()));
    }

    private void create(
            QualifiedName name,
            TypeCategory category,
            Function<rubus.catalog.type.TypeName, DataType> constructor,
            Function<TypeDefinition, TypeBody> body) {
        Namespace namespace = targets.relationSchema(name);
        requireFree(namespace, name.name());
        CatalogEditor oids = new CatalogEditor(context);
        int arrayOid = oids.newOid();
        DataType type =
                constructor.apply(rubus.catalog.type.TypeName.ofUser(oids.newOid(), name.name(), arrayOid, category));
        TypeDefinition bare =
                new TypeDefinition(type, namespace, name.name(), targets.owner().oid(), null);
        editor.write(null, bare.withBody(body.apply(bare)));
        new PrivilegeEditor(context).applyDefaults(Securable.TYPE, type.oid(), bare.owner(), namespace);
    }

    /// An array type gives up its name.
    private void requireFree(Namespace namespace, String name) {
        DataType holder = catalog.type(namespace.name(), name);
        if (holder != null && holder.elementType() == null) {
            throw new SqlException(DUPLICATE_OBJECT, "type \"" + name + "\" already exists");
        }
    }

    private DataType find(TypeName name, TypeStatement.Noun noun) {
        DataType type = ObjectNames.type(catalog, name);
        if (noun == TypeStatement.Noun.DOMAIN && !(type instanceof DomainType)) {
            throw new SqlException(WRONG_OBJECT_TYPE, "\"" + name + "\" is not a domain");
        }
        return type;
    }

    private boolean isBuiltIn(DataType type) {
        DataType element = Objects.requireNonNullElse(type.elementType(), type);
        return !type.isUserDefined()
                || (context.body(element.oid()) instanceof TypeBody.Fields fields
                        && Relation.isBuiltIn(fields.relation()));
    }

    private TypeDefinition changeable(DataType type) {
        if (isBuiltIn(type)) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE, "permission denied: type " + type + " belongs to the database system");
        }
        Access.of(context).requireOwner(Securable.TYPE, type.oid(), catalog.typeName(type));
        return editor.lock(type, CHANGING);
    }

    private void alter(TypeDefinition type, TypeStatement.Change change) {
        String name = catalog.typeName(type.type());
        switch (change) {
            case TypeStatement.Rename(String newName) -> move(type, type.namespace(), newName);
            case TypeStatement.SetSchema(String schema) -> {
                Namespace namespace = targets.relationSchema(QualifiedName.of(List.of(schema, type.name()), 0));
                if (!namespace.equals(type.namespace())) {
                    move(type, namespace, type.name());
                }
            }
            case TypeStatement.EnumChange labels -> {
                if (!(type.body() instanceof TypeBody.Labels old)) {
                    throw new SqlException(WRONG_OBJECT_TYPE, name + " is not an enum");
                }
                editor.write(type, type.withBody(new EnumLabels(context).changed(old, labels)));
            }
            case TypeStatement.DomainChange rules ->
                editor.write(type, type.withBody(new DomainRules(context, type).changed(rules)));
            case TypeStatement.AttributeChange attributes ->
                new CompositeAttributes(context).change(relationOf(type), attributes);
        }
    }

    private void move(TypeDefinition type, Namespace namespace, String name) {
        if (type.body() == null) {
            String element = catalog.typeName(requireNonNull(type.type().elementType()));
            throw new SqlException(WRONG_OBJECT_TYPE, "cannot alter array type " + catalog.typeName(type.type()))
                    .hint("You can alter type " + element + ", which will alter the array type as well.");
        }
        requireFree(namespace, name);
        if (type.body() instanceof TypeBody.Fields) {
            TableDescriptor composite = relationOf(type);
            Relation old = composite.relation();
            Relation moved = new Relation(old.oid(), namespace, name, old.kind(), old.owner(), old.table());
            new CatalogEditor(context).alter(composite, CompositeAttributes.definition(moved, composite.columns()));
        } else {
            editor.write(type, type.withName(namespace, name));
        }
    }

    /// The relation behind a type that was made by `CREATE TYPE AS`, locked in every way.
    private TableDescriptor relationOf(TypeDefinition type) {
        if (!(type.body() instanceof TypeBody.Fields fields)) {
            throw Catalog.undefinedRelation(null, type.name());
        }
        TableDescriptor relation = catalog.table(fields.relation(), LockMode.ACCESS_EXCLUSIVE);
        if (relation == null || relation.kind() != RelationKind.COMPOSITE_TYPE) {
            throw new SqlException(WRONG_OBJECT_TYPE, catalog.typeName(type.type()) + " is a table's row type")
                    .hint("Use ALTER TABLE instead.");
        }
        return relation;
    }

    private void drop(TypeStatement.Drop statement) {
        Set<ObjectAddress> objects = new LinkedHashSet<>();
        for (TypeName name : statement.names()) {
            try {
                DataType type = find(name, statement.noun());
                if (isBuiltIn(type)) {
                    throw new SqlException(
                            DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop type " + type + " because it is required by the database system");
                }
                objects.add(ObjectAddress.Kind.TYPE.address(changeable(type).oid()));
            } catch (SqlException e) {
                targets.failOrSkip(
                        e, statement.ifExists() && (e.state() == UNDEFINED_OBJECT || e.state() == INVALID_SCHEMA_NAME));
            }
        }
        new Removal(context).drop(objects, statement.cascade());
    }

    private void comment(TypeStatement.Comment statement) {
        TypeDefinition type = changeable(find(statement.name(), statement.noun()));
        ObjectAddress object = statement.constraint() == null
                ? ObjectAddress.Kind.TYPE.address(type.oid())
                : ObjectAddress.Kind.CONSTRAINT.address(new DomainRules(context, type)
                        .check(statement.constraint())
                        .oid());
        new Comments(context).set(object, statement.text());
    }
}
