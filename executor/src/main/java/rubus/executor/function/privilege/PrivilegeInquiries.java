package rubus.executor.function.privilege;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Signature;
import rubus.catalog.function.Volatility;
import rubus.catalog.generated.StorageCatalogs;
import rubus.catalog.privilege.AclItem;
import rubus.catalog.privilege.Allowance;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.JavaValues;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;

/// `has_table_privilege` and its kin. Each takes a role or none, an object, and a list of privileges of which any will
/// do. The role and the object may each be a name or an OID. An object that does not exist is an error if it was given
/// by name, and otherwise makes the answer NULL.
public final class PrivilegeInquiries {
    private static final String GRANT_OPTION = " WITH GRANT OPTION";
    private static final Pattern ADMINISTRATION = Pattern.compile("(USAGE|MEMBER) WITH (GRANT|ADMIN) OPTION");

    /// One function, whatever its overload. The arguments are those after the role.
    @FunctionalInterface
    private interface Inquiry {
        @Nullable
        Boolean ask(PrivilegeInquiries about, List<AnyValue> arguments, String privileges);
    }

    private final FunctionContext context;
    private final Access access;
    private final int role;

    private PrivilegeInquiries(FunctionContext context, int role) {
        this.context = context;
        this.access = Access.of(context);
        this.role = role;
    }

    public static void declare(FunctionRegistry.Builder registry) {
        for (DataType object : List.of(Types.TEXT, Types.OID)) {
            declare(registry, "has_table_privilege", List.of(object), PrivilegeInquiries::table);
            declare(registry, "has_sequence_privilege", List.of(object), PrivilegeInquiries::sequence);
            declare(registry, "has_any_column_privilege", List.of(object), PrivilegeInquiries::anyColumn);
            declare(registry, "has_column_privilege", List.of(object, Types.TEXT), PrivilegeInquiries::column);
            declare(registry, "has_column_privilege", List.of(object, Types.INT2), PrivilegeInquiries::column);
            declare(
                    registry,
                    "pg_has_role",
                    List.of(object == Types.TEXT ? Types.NAME : object),
                    PrivilegeInquiries::role);
            for (Securable kind : List.of(
                    Securable.DATABASE,
                    Securable.SCHEMA,
                    Securable.FUNCTION,
                    Securable.TYPE,
                    Securable.LANGUAGE,
                    Securable.TABLESPACE)) {
                declare(
                        registry,
                        "has_" + kind.noun() + "_privilege",
                        List.of(object),
                        (about, arguments, privileges) -> about.other(kind, arguments.getFirst(), privileges));
            }
        }
    }

    /// Reads a list such as `select, update with grant option`.
    static Allowance parse(String list, Privileges valid) {
        Allowance wanted = Allowance.NONE;
        for (String item : list.split(",", -1)) {
            String name = item.strip().toUpperCase(Locale.ROOT);
            boolean option = name.endsWith(GRANT_OPTION);
            Privilege privilege =
                    Privilege.named(option ? name.substring(0, name.length() - GRANT_OPTION.length()) : name);
            if (privilege == null || !valid.contains(privilege)) {
                throw unrecognized(item);
            }
            wanted = wanted.plus(
                    option
                            ? new Allowance(Privileges.NONE, Privileges.of(privilege))
                            : Allowance.of(Privileges.of(privilege)));
        }
        return wanted;
    }

    private static void declare(
            FunctionRegistry.Builder registry, String name, List<DataType> object, Inquiry inquiry) {
        for (List<DataType> role : List.of(List.<DataType>of(), List.of(Types.NAME), List.of(Types.OID))) {
            List<Parameter> parameters = Stream.of(role, object, List.of(Types.TEXT))
                    .flatMap(List::stream)
                    .map(Parameter::of)
                    .toList();
            Signature signature =
                    new Signature(Signature.SYSTEM_SCHEMA, name, parameters, false, Types.BOOL, Volatility.STABLE);
            registry.add(new Function.Scalar(signature, true, _ -> (arguments, rows, out, context) -> {
                for (int i = 0; i < rows.size(); i++) {
                    int row = rows.row(i);
                    List<AnyValue> values = IntStream.range(0, parameters.size())
                            .mapToObj(at -> new AnyValue(parameters.get(at).type(), arguments[at], row))
                            .toList();
                    JavaValues.write(
                            values.stream().anyMatch(AnyValue::isNull)
                                    ? null
                                    : ask(inquiry, values, role.size(), context),
                            Types.BOOL,
                            out,
                            row);
                }
            }));
        }
    }

    private static @Nullable Boolean ask(
            Inquiry inquiry, List<AnyValue> values, int roleArguments, FunctionContext context) {
        int role = roleArguments == 0
                ? context.roleOid()
                : oid(
                        values.getFirst(),
                        name -> name.equals("public")
                                ? AclItem.PUBLIC
                                : Access.of(context).roles().require(name).oid());
        return inquiry.ask(
                new PrivilegeInquiries(context, role),
                values.subList(roleArguments, values.size() - 1),
                text(values.getLast()));
    }

    private @Nullable Boolean table(List<AnyValue> arguments, String privileges) {
        Relation relation = relation(arguments.getFirst());
        Allowance wanted = parse(privileges, Securable.TABLE.privileges());
        return relation == null ? null : access.allowance(role, relation).overlaps(wanted);
    }

    private @Nullable Boolean sequence(List<AnyValue> arguments, String privileges) {
        Allowance wanted = parse(privileges, Securable.SEQUENCE.privileges());
        Relation relation = relation(arguments.getFirst());
        if (relation != null && relation.kind() != RelationKind.SEQUENCE) {
            throw new SqlException(WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is not a sequence");
        }
        return relation == null ? null : access.allowance(role, relation).overlaps(wanted);
    }

    private @Nullable Boolean anyColumn(List<AnyValue> arguments, String privileges) {
        Relation relation = relation(arguments.getFirst());
        Allowance wanted = parse(privileges, Privileges.ON_COLUMNS);
        return relation == null
                ? null
                : access.allowanceOnAnyColumn(role, relation).overlaps(wanted);
    }

    private @Nullable Boolean column(List<AnyValue> arguments, String privileges) {
        Relation relation = relation(arguments.getFirst());
        Allowance wanted = parse(privileges, Privileges.ON_COLUMNS);
        TableDescriptor table = relation == null ? null : context.catalog().describe(relation.oid());
        if (table == null) {
            return null;
        }
        int number = oid(
                arguments.getLast(),
                name -> Optional.ofNullable(SystemColumn.named(name))
                        .map(SystemColumn::number)
                        .orElseGet(() -> table.requireColumn(name).number()));
        boolean exists = number < 0
                ? Arrays.stream(SystemColumn.values()).anyMatch(hidden -> hidden.number() == number)
                : number > 0
                        && number <= table.columns().size()
                        && !table.columns().get(number - 1).dropped();
        return exists ? access.allowance(role, table.relation(), number).overlaps(wanted) : null;
    }

    private Boolean role(List<AnyValue> arguments, String privileges) {
        int group =
                oid(arguments.getFirst(), name -> access.roles().require(name).oid());
        boolean any = false;
        for (String item : privileges.split(",", -1)) {
            String name = item.strip().toUpperCase(Locale.ROOT);
            if (ADMINISTRATION.matcher(name).matches()) {
                any |= access.administers(role, group);
            } else {
                any |= switch (name) {
                    case "USAGE" -> access.inherits(role, group);
                    case "MEMBER" -> access.isMember(role, group);
                    default -> throw unrecognized(item);
                };
            }
        }
        return any;
    }

    private @Nullable Boolean other(Securable kind, AnyValue object, String privileges) {
        Map<String, Integer> listed = switch (kind) {
            case DATABASE ->
                context.catalog().databases().stream().collect(Collectors.toMap(Database::name, Database::oid));
            case SCHEMA ->
                context.catalog().namespaces().stream().collect(Collectors.toMap(Namespace::name, Namespace::oid));
            case LANGUAGE ->
                Arrays.stream(Routine.Language.values())
                        .collect(Collectors.toMap(Routine.Language::sqlName, Routine.Language::oid));
            case TABLESPACE ->
                Map.of(
                        "pg_default",
                        StorageCatalogs.DEFAULT_TABLESPACE,
                        "pg_global",
                        StorageCatalogs.GLOBAL_TABLESPACE);
            default -> Map.of();
        };
        ObjectKind named = kind == Securable.FUNCTION ? ObjectKind.FUNCTION_SIGNATURE : ObjectKind.TYPE;
        int oid = oid(
                object,
                name -> listed.isEmpty() ? context.objectOid(named, name) : require(kind, name, listed.get(name)));
        Allowance wanted = parse(privileges, kind.privileges());
        boolean exists = listed.isEmpty() ? context.objectName(named, oid) != null : listed.containsValue(oid);
        DataType element = kind == Securable.TYPE && exists
                ? Objects.requireNonNull(context.type(oid)).elementType()
                : null;
        return exists
                ? access.allowance(role, kind, element == null ? oid : element.oid())
                        .overlaps(wanted)
                : null;
    }

    private static int require(Securable kind, String name, @Nullable Integer oid) {
        if (oid == null) {
            throw switch (kind) {
                case DATABASE -> Database.undefined(name);
                case SCHEMA -> Catalog.undefinedNamespace(name);
                default -> new SqlException(UNDEFINED_OBJECT, kind.noun() + " \"" + name + "\" does not exist");
            };
        }
        return oid;
    }

    private @Nullable Relation relation(AnyValue value) {
        return context.catalog().relation(oid(value, name -> context.objectOid(ObjectKind.RELATION, name)));
    }

    private static int oid(AnyValue value, ToIntFunction<String> byName) {
        return value.vector() instanceof LongVector numbers
                ? (int) numbers.get(value.row())
                : byName.applyAsInt(text(value));
    }

    private static String text(AnyValue value) {
        return ((BytesVector) value.vector()).getString(value.row());
    }

    private static SqlException unrecognized(String privilege) {
        return new SqlException(INVALID_PARAMETER_VALUE, "unrecognized privilege type: \"" + privilege.strip() + "\"");
    }
}
