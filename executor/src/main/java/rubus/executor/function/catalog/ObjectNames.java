package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.AMBIGUOUS_FUNCTION;
import static rubus.storage.error.SqlState.INVALID_NAME;
import static rubus.storage.error.SqlState.INVALID_SCHEMA_NAME;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.ObjectKind;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.storage.error.SqlException;

/// Turns the names of objects into OIDs and back, for `regclass` and its kin.
public final class ObjectNames {
    private ObjectNames() {}

    /// The OID of the object that `text` names; fails if there is none.
    public static int oid(FunctionContext context, ObjectKind kind, String text) {
        Catalog catalog = context.catalog();
        return switch (kind) {
            case RELATION -> relation(catalog, Parser.parseQualifiedName(text)).oid();
            case TYPE -> type(catalog, Parser.parseTypeName(text)).oid();
            case FUNCTION -> FunctionNames.byName(context, text).oid();
            case FUNCTION_SIGNATURE -> FunctionNames.bySignature(context, text).oid();
            case OPERATOR -> OperatorNames.byName(context, text).operatorOid();
            case OPERATOR_SIGNATURE -> OperatorNames.bySignature(context, text).operatorOid();
            case NAMESPACE -> catalog.requireNamespace(simpleName(text)).oid();
            case ROLE -> role(catalog, simpleName(text)).oid();
        };
    }

    /// The object's name as SQL text that finds it; null if there is no such object.
    public static @Nullable String name(FunctionContext context, ObjectKind kind, int oid) {
        Catalog catalog = context.catalog();
        Optional<String> name = switch (kind) {
            case RELATION -> Optional.ofNullable(catalog.relation(oid)).map(catalog::displayName);
            case TYPE -> Optional.ofNullable(catalog.type(oid)).map(catalog::typeName);
            case FUNCTION -> FunctionNames.byOid(context, oid).map(function -> FunctionNames.name(context, function));
            case FUNCTION_SIGNATURE ->
                FunctionNames.byOid(context, oid).map(function -> FunctionNames.signature(context, function));
            case OPERATOR -> OperatorNames.byOid(context, oid).map(operator -> OperatorNames.name(context, operator));
            case OPERATOR_SIGNATURE -> OperatorNames.byOid(context, oid).map(OperatorNames::signature);
            case NAMESPACE ->
                Optional.ofNullable(catalog.namespace(oid)).map(Namespace::name).map(Keywords::quoteIdentifier);
            case ROLE -> Optional.ofNullable(catalog.role(oid)).map(Role::name).map(Keywords::quoteIdentifier);
        };
        return name.orElse(null);
    }

    /// The type with a name, whatever its modifiers.
    public static DataType type(Catalog catalog, TypeName written) {
        QualifiedName name = written.name();
        catalog.checkDatabase(name.database(), name.toString());
        catalog.requireUsage(name.schema());
        DataType type = catalog.type(name.schema(), name.name());
        if (type == null && name.schema() != null) {
            catalog.requireNamespace(name.schema());
        }
        if (type != null && written.array()) {
            type = type.arrayType();
        }
        if (type == null) {
            throw new SqlException(UNDEFINED_OBJECT, "type \"" + written + "\" does not exist");
        }
        return type;
    }

    @ScalarFunction(name = "to_regclass", arguments = "text", returns = "regclass", volatility = STABLE)
    static @Nullable Long findRelation(FunctionContext context, String name) {
        return find(context, ObjectKind.RELATION, name);
    }

    @ScalarFunction(name = "to_regtype", arguments = "text", returns = "regtype", volatility = STABLE)
    static @Nullable Long findType(FunctionContext context, String name) {
        return find(context, ObjectKind.TYPE, name);
    }

    @ScalarFunction(name = "to_regproc", arguments = "text", returns = "regproc", volatility = STABLE)
    static @Nullable Long findFunction(FunctionContext context, String name) {
        return find(context, ObjectKind.FUNCTION, name);
    }

    @ScalarFunction(name = "to_regprocedure", arguments = "text", returns = "regprocedure", volatility = STABLE)
    static @Nullable Long findSignature(FunctionContext context, String name) {
        return find(context, ObjectKind.FUNCTION_SIGNATURE, name);
    }

    @ScalarFunction(name = "to_regoper", arguments = "text", returns = "regoper", volatility = STABLE)
    static @Nullable Long findOperator(FunctionContext context, String name) {
        return find(context, ObjectKind.OPERATOR, name);
    }

    @ScalarFunction(name = "to_regoperator", arguments = "text", returns = "regoperator", volatility = STABLE)
    static @Nullable Long findOperatorSignature(FunctionContext context, String name) {
        return find(context, ObjectKind.OPERATOR_SIGNATURE, name);
    }

    @ScalarFunction(name = "to_regnamespace", arguments = "text", returns = "regnamespace", volatility = STABLE)
    static @Nullable Long findNamespace(FunctionContext context, String name) {
        return find(context, ObjectKind.NAMESPACE, name);
    }

    @ScalarFunction(name = "to_regrole", arguments = "text", returns = "regrole", volatility = STABLE)
    static @Nullable Long findRole(FunctionContext context, String name) {
        return find(context, ObjectKind.ROLE, name);
    }

    /// A name that is badly formed is still an error.
    private static @Nullable Long find(FunctionContext context, ObjectKind kind, String name) {
        try {
            return Integer.toUnsignedLong(oid(context, kind, name));
        } catch (SqlException e) {
            return switch (e.state()) {
                case UNDEFINED_TABLE, UNDEFINED_OBJECT, UNDEFINED_FUNCTION, AMBIGUOUS_FUNCTION, INVALID_SCHEMA_NAME ->
                    null;
                default -> throw e;
            };
        }
    }

    private static Relation relation(Catalog catalog, QualifiedName name) {
        catalog.checkDatabase(name.database(), name.toString());
        catalog.requireUsage(name.schema());
        Relation relation = catalog.relation(name.schema(), name.name());
        if (relation == null) {
            if (name.schema() != null) {
                catalog.requireNamespace(name.schema());
            }
            throw Catalog.undefinedRelation(name.schema(), name.name());
        }
        return relation;
    }

    private static Role role(Catalog catalog, String name) {
        Role role = catalog.role(name);
        if (role == null) {
            throw new SqlException(UNDEFINED_OBJECT, "role \"" + name + "\" does not exist");
        }
        return role;
    }

    private static String simpleName(String text) {
        QualifiedName name = Parser.parseQualifiedName(text);
        if (name.schema() != null) {
            throw new SqlException(INVALID_NAME, "invalid name syntax");
        }
        return name.name();
    }
}
