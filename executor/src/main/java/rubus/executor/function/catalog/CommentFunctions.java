package rubus.executor.function.catalog;

import static rubus.catalog.function.Volatility.STABLE;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.ObjectAddress.Kind;
import rubus.catalog.schema.Relation;
import rubus.catalog.system.Comments;

/// Functions that fetch the comment on an object.
public final class CommentFunctions {
    private CommentFunctions() {}

    /// No two objects of a database share an OID, so the first that has a comment is the one.
    @ScalarFunction(name = "obj_description", arguments = "oid", returns = "text", volatility = STABLE)
    static @Nullable String ofAnyObject(FunctionContext context, int oid) {
        return Arrays.stream(Kind.values())
                .filter(kind -> !kind.isShared())
                .flatMap(kind -> Stream.ofNullable(new Comments(context).get(kind.address(oid))))
                .findFirst()
                .orElse(null);
    }

    @ScalarFunction(
            name = "obj_description",
            arguments = {"oid", "name"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String ofObject(FunctionContext context, int oid, String catalog) {
        Kind kind = kindListedIn(catalog, context);
        return kind == null || kind.isShared() ? null : new Comments(context).get(kind.address(oid));
    }

    @ScalarFunction(
            name = "shobj_description",
            arguments = {"oid", "name"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String ofSharedObject(FunctionContext context, int oid, String catalog) {
        Kind kind = kindListedIn(catalog, context);
        return kind == null || !kind.isShared() ? null : new Comments(context).get(kind.address(oid));
    }

    @ScalarFunction(
            name = "col_description",
            arguments = {"oid", "int4"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String ofColumn(FunctionContext context, int table, int column) {
        return new Comments(context).get(new ObjectAddress(Kind.RELATION, table, column));
    }

    private static @Nullable Kind kindListedIn(String catalog, FunctionContext context) {
        Relation relation = context.catalog().relation(Namespace.CATALOG.name(), catalog);
        return relation != null ? Kind.listedIn(relation.oid()) : null;
    }
}
