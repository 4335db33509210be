package rubus.catalog.generated;

import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.user.CompositeType;
import rubus.catalog.type.user.EnumType;
import rubus.storage.table.TableAccessMethod;

/// The functions that PostgreSQL's catalogs name as the code behind types and access methods. Here that code is Java
/// and SQL cannot call it, but clients look at the names: pgjdbc knows an array type by its `array_in`.
public final class SupportFunction {
    private static final Signature ENUM_INPUT = Signature.of("enum_in", Types.ANYENUM, Types.CSTRING, Types.OID);
    private static final Signature ENUM_OUTPUT = Signature.of("enum_out", Types.CSTRING, Types.ANYENUM);
    private static final Signature DOMAIN_INPUT =
            Signature.of("domain_in", Types.ANY, Types.CSTRING, Types.OID, Types.INT4);

    private SupportFunction() {}

    /// Those that are not also ordinary functions.
    public static Stream<Signature> all(FunctionContext context) {
        Stream<Signature> ofTypes =
                context.catalog().types().all().stream().flatMap(type -> Stream.of(input(type), output(type)));
        Stream<Signature> handlers = context.catalog().accessMethods().stream().map(SupportFunction::handler);
        return Stream.of(ofTypes, handlers, Stream.of(btreeHandler(), ENUM_INPUT, ENUM_OUTPUT, DOMAIN_INPUT))
                .flatMap(signatures -> signatures)
                .distinct()
                .filter(signature -> context.functions().byOid(signature.oid()) == null);
    }

    static Signature input(DataType type) {
        if (type.isUserDefined() && !isArray(type)) {
            return type instanceof CompositeType
                    ? input(Types.RECORD)
                    : type instanceof EnumType ? ENUM_INPUT : DOMAIN_INPUT;
        }
        return isArray(type)
                ? Signature.of("array_in", Types.ANYARRAY, Types.CSTRING, Types.OID, Types.INT4)
                : Signature.of(prefix(type) + "in", type, Types.CSTRING);
    }

    static Signature output(DataType type) {
        if (type.isUserDefined() && !isArray(type)) {
            return type instanceof EnumType
                    ? ENUM_OUTPUT
                    : output(type instanceof CompositeType ? Types.RECORD : type.baseType());
        }
        return isArray(type)
                ? Signature.of("array_out", Types.CSTRING, Types.ANYARRAY)
                : Signature.of(prefix(type) + "out", Types.CSTRING, type);
    }

    static Signature handler(TableAccessMethod method) {
        return Signature.of(method.name() + "_tableam_handler", Types.INTERNAL, Types.INTERNAL)
                .withFixedOid(method.handlerOid());
    }

    static Signature btreeHandler() {
        return Signature.of("bthandler", Types.INTERNAL, Types.INTERNAL);
    }

    private static boolean isArray(DataType type) {
        return type.elementType() != null && type.arrayType() == null;
    }

    /// PostgreSQL's oldest types run the words together, as in `int4in`; the others have an underscore, as in
    /// `date_in`.
    private static String prefix(DataType type) {
        boolean old = type.oid() <= Types.VARCHAR.oid() || type.name().startsWith("reg");
        return old && !type.name().contains("_") ? type.name() : type.name() + "_";
    }
}
