package rubus.catalog.generated;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.catalog.type.user.EnumType;
import rubus.storage.table.TableAccessMethod;

/// The functions that PostgreSQL's catalogs name as the code behind types and access methods. Here that code is Java
/// and SQL cannot call it, but clients look at the names: pgjdbc knows an array type by its `array_in`.
public final class SupportFunction {
    /// What a type's functions do, with the ending of their names.
    enum Purpose {
        IN,
        OUT,
        RECV,
        SEND
    }

    static final Signature BTREE_HANDLER = Signature.of("bthandler", Types.INTERNAL, Types.INTERNAL);
    static final Signature PLPGSQL_HANDLER = Signature.of("plpgsql_call_handler", Types.INTERNAL);

    /// The younger types whose functions are named in the old way.
    private static final Pattern RUN_TOGETHER = Pattern.compile("reg.*|xid8");

    private SupportFunction() {}

    /// All of a server's, by OID.
    public static Map<Integer, Signature> declare(TypeRegistry types, List<TableAccessMethod> methods) {
        Map<Integer, Signature> byOid = new LinkedHashMap<>();
        Consumer<Signature> add = signature -> byOid.put(signature.oid(), signature);
        for (Purpose purpose : Purpose.values()) {
            types.all().forEach(type -> add.accept(of(type, purpose)));
            add.accept(named("enum_", Types.ANYENUM, purpose));
            if (isReading(purpose)) {
                add.accept(named("domain_", Types.ANY, purpose));
            }
        }
        methods.forEach(method -> add.accept(handler(method)));
        List.of(BTREE_HANDLER, PLPGSQL_HANDLER).forEach(add);
        return Collections.unmodifiableMap(byOid);
    }

    /// Those that are not also ordinary functions.
    public static Stream<Signature> all(FunctionContext context) {
        return context.supportFunctions().values().stream()
                .filter(signature -> context.functions().byOid(signature.oid()) == null);
    }

    static Signature of(DataType type, Purpose purpose) {
        if (type.elementType() != null && type.arrayType() == null) {
            return named("array_", Types.ANYARRAY, purpose);
        }
        if (!type.isUserDefined()) {
            return named(prefix(type), type, purpose);
        }
        return switch (type) {
            case EnumType _ -> named("enum_", Types.ANYENUM, purpose);
            case CompositeType _ -> of(Types.RECORD, purpose);
            default -> isReading(purpose) ? named("domain_", Types.ANY, purpose) : of(type.baseType(), purpose);
        };
    }

    static Signature handler(TableAccessMethod method) {
        return Signature.of(method.name() + "_tableam_handler", Types.INTERNAL, Types.INTERNAL)
                .withFixedOid(method.handlerOid());
    }

    private static Signature named(String prefix, DataType type, Purpose purpose) {
        String name = prefix + purpose.name().toLowerCase(Locale.ROOT);
        return switch (purpose) {
            case IN -> Signature.of(name, type, Types.CSTRING);
            case OUT -> Signature.of(name, Types.CSTRING, type);
            case RECV -> Signature.of(name, type, Types.INTERNAL);
            case SEND -> Signature.of(name, Types.BYTEA, type);
        };
    }

    private static boolean isReading(Purpose purpose) {
        return purpose == Purpose.IN || purpose == Purpose.RECV;
    }

    /// PostgreSQL's oldest types run the words together, as in `int4in`; the others have an underscore, as in
    /// `date_in`.
    private static String prefix(DataType type) {
        boolean old = (type.oid() <= Types.VARCHAR.oid() && type != Types.JSON)
                || RUN_TOGETHER.matcher(type.name()).matches();
        return old && !type.name().contains("_") ? type.name() : type.name() + "_";
    }
}
