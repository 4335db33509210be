package rubus.catalog.generated;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Cast;
import rubus.catalog.function.Function;
import rubus.catalog.generated.SupportFunction.Purpose;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Role;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;

/// The catalogs of types, casts and collations.
public final class TypeCatalogs {
    private static final int DEFAULT_COLLATION = 100;
    private static final int C_COLLATION = 950;
    private static final int POSIX_COLLATION = 951;
    private static final int FIRST_CAST_OID = 10_000;

    /// Users' types are stored beside these rows.
    public static final SystemRelation TYPE = SystemRelation.table(1247, "pg_type", """
            oid oid, typname name, typnamespace oid, typowner oid, typlen int2, typbyval bool, typtype char,
            typcategory char, typispreferred bool, typisdefined bool, typdelim char, typrelid oid, typsubscript regproc,
            typelem oid, typarray oid, typinput regproc, typoutput regproc, typreceive regproc, typsend regproc,
            typmodin regproc, typmodout regproc, typanalyze regproc, typalign char, typstorage char, typnotnull bool,
            typbasetype oid, typtypmod int4, typndims int4, typcollation oid, typdefaultbin pg_node_tree?,
            typdefault text?, typacl aclitem[]?""")
            .generatingOnce((context, _) -> context.catalog().types().all().stream()
                    .map(type -> row(TypeCatalogs.TYPE, type).values()));

    private static final SystemRelation CAST = SystemRelation.table(
            2605,
            "pg_cast",
            "oid oid, castsource oid, casttarget oid, castfunc oid, castcontext char, castmethod char");

    private static final SystemRelation COLLATION = SystemRelation.table(3456, "pg_collation", """
            oid oid, collname name, collnamespace oid, collowner oid, collprovider char, collisdeterministic bool,
            collencoding int4, collcollate text?, collctype text?, colliculocale text?, collversion text?""");

    static final List<SystemRelation> ALL = List.of(
            CAST.generating(
                    (context, _) -> casts(List.copyOf(context.functions().declaredCasts()))),
            COLLATION.generating((_, _) -> Stream.of(
                    collation(DEFAULT_COLLATION, "default", null),
                    collation(C_COLLATION, "C", "C"),
                    collation(POSIX_COLLATION, "POSIX", "POSIX"))));

    private TypeCatalogs() {}

    /// The OID of the collation that values of a type have, or 0. Every collation sorts by code point.
    public static int collationOf(DataType type) {
        DataType scalar =
                Objects.requireNonNullElse(type.baseType().elementType(), type).baseType();
        if (scalar.equals(Types.NAME)) {
            return C_COLLATION;
        }
        return scalar.category() == TypeCategory.STRING ? DEFAULT_COLLATION : 0;
    }

    /// The letter for a type's alignment in `typalign` and `attalign`.
    public static char alignmentOf(DataType type) {
        return switch (type.alignment()) {
            case Byte.BYTES -> 'c';
            case Short.BYTES -> 's';
            case Integer.BYTES -> 'i';
            default -> 'd';
        };
    }

    public static boolean isPassedByValue(DataType type) {
        return type.length() > 0 && type.length() <= Long.BYTES && Integer.bitCount(type.length()) == 1;
    }

    /// The row of a built-in type, from which that of a user's type starts.
    public static SystemRow row(SystemRelation catalog, DataType type) {
        DataType element = type.elementType();
        DataType array = type.arrayType();
        boolean pseudo = type.category() == TypeCategory.PSEUDO || type.category() == TypeCategory.UNKNOWN;
        return new SystemRow(catalog)
                .set("oid", type.oid())
                .set("typname", type.name())
                .set("typnamespace", Namespace.CATALOG.oid())
                .set("typowner", Role.BOOTSTRAP_OID)
                .set("typlen", type.length())
                .set("typbyval", isPassedByValue(type))
                .set("typtype", pseudo ? 'p' : 'b')
                .set("typcategory", type.category().code())
                .set("typispreferred", type.isPreferred())
                .set("typisdefined", true)
                .set("typdelim", ',')
                .set("typelem", element == null ? 0 : element.oid())
                .set("typarray", array == null ? 0 : array.oid())
                .set("typinput", SupportFunction.of(type, Purpose.IN).oid())
                .set("typoutput", SupportFunction.of(type, Purpose.OUT).oid())
                .set("typreceive", SupportFunction.of(type, Purpose.RECV).oid())
                .set("typsend", SupportFunction.of(type, Purpose.SEND).oid())
                .set("typalign", alignmentOf(type))
                .set("typstorage", type.storage())
                .set("typtypmod", DataType.NO_TYPMOD)
                .set("typcollation", collationOf(type));
    }

    /// pg_dump takes a cast with a high OID for a user's. Nothing stores these, so they may differ between versions.
    private static Stream<@Nullable Object[]> casts(List<Cast> casts) {
        return IntStream.range(0, casts.size()).mapToObj(i -> cast(FIRST_CAST_OID + i, casts.get(i)));
    }

    private static @Nullable Object[] cast(int oid, Cast cast) {
        Function function = cast.function();
        return new SystemRow(CAST)
                .set("oid", oid)
                .set("castsource", cast.source().oid())
                .set("casttarget", cast.target().oid())
                .set("castfunc", function == null ? 0 : function.signature().oid())
                .set("castcontext", cast.context().code())
                .set("castmethod", function == null ? 'b' : 'f')
                .values();
    }

    private static @Nullable Object[] collation(int oid, String name, @Nullable String locale) {
        return new SystemRow(COLLATION)
                .set("oid", oid)
                .set("collname", name)
                .set("collnamespace", Namespace.CATALOG.oid())
                .set("collowner", Role.BOOTSTRAP_OID)
                .set("collprovider", locale == null ? 'd' : 'c')
                .set("collisdeterministic", true)
                .set("collencoding", -1)
                .set("collcollate", locale)
                .set("collctype", locale)
                .values();
    }
}
