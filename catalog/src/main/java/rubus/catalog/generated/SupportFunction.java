package rubus.catalog.generated;

import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.table.TableAccessMethod;

/// The functions that PostgreSQL's catalogs name as the code behind types and access methods. Here that code is Java
/// and SQL cannot call it, but clients look at the names: pgjdbc knows an array type by its `array_in`.
public final class SupportFunction {
    private SupportFunction() {}

    /// Those that are not also ordinary functions.
    public static Stream<Signature> all(FunctionContext context) {
        Stream<Signature> ofTypes =
                context.catalog().types().all().stream().flatMap(type -> Stream.of(input(type), output(type)));
        Stream<Signature> handlers = context.catalog().accessMethods().stream().map(SupportFunction::handler);
        return Stream.of(ofTypes, handlers, Stream.of(btreeHandler()))
                .flatMap(signatures -> signatures)
                .distinct()
                .filter(signature -> context.functions().byOid(signature.oid()) == null);
    }

    static Signature input(DataType type) {
        return isArray(type)
                ? Signature.of("array_in", Types.ANYARRAY, Types.CSTRING, Types.OID, Types.INT4)
                : Signature.of(prefix(type) + "in", type, Types.CSTRING);
    }

    static Signature output(DataType type) {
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
        return type.name().startsWith("_");
    }

    /// PostgreSQL's oldest types run the words together, as in `int4in`; the others have an underscore, as in
    /// `date_in`.
    private static String prefix(DataType type) {
        boolean old = type.oid() <= Types.VARCHAR.oid() || type.name().startsWith("reg");
        return old && !type.name().contains("_") ? type.name() : type.name() + "_";
    }
}
