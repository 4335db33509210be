package rubus.executor.function.comparison;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.DeclaredMethod;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.FloatType;
import rubus.catalog.type.string.BpcharType;
import rubus.catalog.type.system.ObjectNameType;
import rubus.catalog.type.system.PlaceholderType;
import rubus.catalog.type.system.TidType;

/// Declares the comparisons of each type with itself, and of the pairs of types that share a key encoding.
///
/// The pairs are PostgreSQL's, so that operators resolve as they do there. Each family of methods has the names of the
/// [Comparison]s; a comparison that a family lacks is left to [DataType#compare].
public final class ComparisonOperators {
    private static final Set<DataType> NAMED_WITHOUT_UNDERSCORE = Set.of(
            Types.BOOL,
            Types.INT2,
            Types.INT4,
            Types.INT8,
            Types.FLOAT4,
            Types.FLOAT8,
            Types.TEXT,
            Types.BPCHAR,
            Types.NAME,
            Types.CHAR,
            Types.BYTEA,
            Types.OID,
            Types.TID,
            Types.XID,
            Types.XID8,
            Types.CID,
            Types.OIDVECTOR);

    private final FunctionRegistry.Builder registry;
    private final Map<String, DeclaredMethod> longs = DeclaredMethod.allOf(LongComparisons.class);
    private final Map<String, DeclaredMethod> floats = DeclaredMethod.allOf(FloatComparisons.class);
    private final Map<String, DeclaredMethod> bytes = DeclaredMethod.allOf(BytesComparisons.class);
    private final Map<String, DeclaredMethod> padded = DeclaredMethod.allOf(BpcharComparisons.class);
    private final Map<String, DeclaredMethod> addresses = DeclaredMethod.allOf(TidComparisons.class);

    private ComparisonOperators(FunctionRegistry.Builder registry) {
        this.registry = registry;
    }

    public static void declare(TypeRegistry types, FunctionRegistry.Builder registry) {
        ComparisonOperators operators = new ComparisonOperators(registry);
        for (DataType type : comparedTypes(types)) {
            String prefix = type.category() == TypeCategory.PSEUDO ? type.name().replace("any", "") : type.name();
            operators.declare(type, type, NAMED_WITHOUT_UNDERSCORE.contains(type) ? prefix : prefix + "_", "");
        }
        operators.declareMixedWidths(Types.INT2, Types.INT4, Types.INT8);
        operators.declareMixedWidths(Types.FLOAT4, Types.FLOAT8);
        operators.declarePatternOrder();
        operators.declare(Types.NAME, Types.TEXT, "name", "text");
        operators.declare(Types.TEXT, Types.NAME, "text", "name");
    }

    /// The types with operators of their own. The others have none, or borrow those of `text`, `oid` or `anyarray`.
    public static List<DataType> comparedTypes(TypeRegistry types) {
        List<DataType> compared =
                new ArrayList<>(List.of(Types.ANYARRAY, Types.ANYENUM, Types.RECORD, Types.OIDVECTOR));
        for (DataType type : types.all()) {
            boolean borrows = type.elementType() != null
                    || type == Types.VARCHAR
                    || type == Types.CIDR
                    || type == Types.PG_NODE_TREE
                    || type instanceof ObjectNameType;
            if (type.hasEquality() && !borrows && type.category() != TypeCategory.PSEUDO && type != Types.UNKNOWN) {
                compared.add(type);
            }
        }
        return compared;
    }

    /// Whether a type from [#comparedTypes] has more than equality.
    public static boolean hasOrder(DataType type) {
        return type.isOrderable() || type == Types.ANYARRAY || type == Types.ANYENUM;
    }

    @ScalarFunction(
            name = "xideqint4",
            operator = "=",
            arguments = {"xid", "int4"},
            returns = "bool")
    static boolean sameBits(int xid, int number) {
        return xid == number;
    }

    @ScalarFunction(
            name = "xidneqint4",
            operator = "<>",
            arguments = {"xid", "int4"},
            returns = "bool")
    static boolean otherBits(int xid, int number) {
        return xid != number;
    }

    /// `~<~` and its kin compare bytes, as the plain operators do here.
    private void declarePatternOrder() {
        for (Comparison order : EnumSet.range(Comparison.LESS, Comparison.GREATER_OR_EQUAL)) {
            Signature signature =
                    Signature.of("text_pattern_" + abbreviation(order), Types.BOOL, Types.TEXT, Types.TEXT);
            registry.add(new Function.Scalar(
                    signature, true, "~" + order.symbol() + "~", KeyMatch.NONE, binder(Types.TEXT, order)));
        }
    }

    private void declareMixedWidths(DataType... types) {
        for (DataType left : types) {
            for (DataType right : types) {
                if (left != right) {
                    declare(left, right, left.name() + right.length(), "");
                }
            }
        }
    }

    private void declare(DataType left, DataType right, String prefix, String suffix) {
        for (Comparison comparison : Comparison.values()) {
            if (hasOrder(left) || comparison == Comparison.EQUAL || comparison == Comparison.NOT_EQUAL) {
                Signature signature = Signature.of(prefix + abbreviation(comparison) + suffix, Types.BOOL, left, right);
                KeyMatch match = left == Types.TID ? KeyMatch.LOSSY : KeyMatch.EXACT;
                registry.add(
                        new Function.Scalar(signature, true, comparison.symbol(), match, binder(left, comparison)));
            }
        }
    }

    private Function.Binder<Kernel> binder(DataType type, Comparison comparison) {
        DeclaredMethod method = family(type).get(methodName(comparison));
        if (method != null) {
            return method::kernel;
        }
        return site -> type == Types.NUMERIC
                ? new NumericComparison(comparison)
                : new TypeComparison(site.argumentType(0), comparison);
    }

    private Map<String, DeclaredMethod> family(DataType type) {
        return switch (type) {
            case FloatType _ -> floats;
            case BpcharType _ -> padded;
            case TidType _ -> addresses;
            case PlaceholderType _ -> type == Types.ANYENUM ? longs : Map.of();
            default ->
                switch (type.keyForm()) {
                    case INTEGER -> longs;
                    case BYTES -> bytes;
                    case OPAQUE -> Map.of();
                };
        };
    }

    private static String abbreviation(Comparison comparison) {
        return switch (comparison) {
            case EQUAL -> "eq";
            case NOT_EQUAL -> "ne";
            case LESS -> "lt";
            case LESS_OR_EQUAL -> "le";
            case GREATER -> "gt";
            case GREATER_OR_EQUAL -> "ge";
        };
    }

    private static String methodName(Comparison comparison) {
        return switch (comparison) {
            case EQUAL -> "equal";
            case NOT_EQUAL -> "notEqual";
            case LESS -> "less";
            case LESS_OR_EQUAL -> "lessOrEqual";
            case GREATER -> "greater";
            case GREATER_OR_EQUAL -> "greaterOrEqual";
        };
    }
}
