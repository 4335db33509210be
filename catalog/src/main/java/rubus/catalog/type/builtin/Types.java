package rubus.catalog.type.builtin;

import static rubus.catalog.type.TypeCategory.ARRAY;
import static rubus.catalog.type.TypeCategory.BOOLEAN;
import static rubus.catalog.type.TypeCategory.DATETIME;
import static rubus.catalog.type.TypeCategory.PSEUDO;
import static rubus.catalog.type.TypeCategory.STRING;
import static rubus.catalog.type.TypeCategory.TIMESPAN;
import static rubus.catalog.type.TypeCategory.USER;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import rubus.catalog.type.DataType;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.datetime.DateType;
import rubus.catalog.type.datetime.IntervalType;
import rubus.catalog.type.datetime.TimeType;
import rubus.catalog.type.datetime.TimestampType;
import rubus.catalog.type.datetime.ZonedTimeType;
import rubus.catalog.type.json.JsonPathType;
import rubus.catalog.type.json.JsonType;
import rubus.catalog.type.json.JsonbType;
import rubus.catalog.type.network.MacAddressType;
import rubus.catalog.type.network.NetworkType;
import rubus.catalog.type.number.BooleanType;
import rubus.catalog.type.number.FloatType;
import rubus.catalog.type.number.IntegerType;
import rubus.catalog.type.number.MoneyType;
import rubus.catalog.type.number.NumericType;
import rubus.catalog.type.string.BitType;
import rubus.catalog.type.string.BpcharType;
import rubus.catalog.type.string.ByteaType;
import rubus.catalog.type.string.CharType;
import rubus.catalog.type.string.NameType;
import rubus.catalog.type.string.TextType;
import rubus.catalog.type.string.UuidType;
import rubus.catalog.type.string.VarcharType;
import rubus.catalog.type.system.AclItemType;
import rubus.catalog.type.system.AnyArrayType;
import rubus.catalog.type.system.CounterType;
import rubus.catalog.type.system.LsnType;
import rubus.catalog.type.system.NodeTreeType;
import rubus.catalog.type.system.NumberListType;
import rubus.catalog.type.system.ObjectNameType;
import rubus.catalog.type.system.OidType;
import rubus.catalog.type.system.PlaceholderType;
import rubus.catalog.type.system.SnapshotType;
import rubus.catalog.type.system.TidType;
import rubus.catalog.type.system.UnsignedLongType;
import rubus.catalog.type.system.VoidType;
import rubus.storage.error.SqlException;

/// The built-in types, under PostgreSQL's OIDs.
public final class Types {

    // Numbers
    public static final DataType BOOL = new BooleanType(
            TypeName.of(16, "bool", 1000, BOOLEAN).displayedAs("boolean").asPreferred());
    public static final DataType INT2 =
            new IntegerType(TypeName.of(21, "int2", 1005, TypeCategory.NUMERIC).displayedAs("smallint"), Short.BYTES);
    public static final DataType INT4 =
            new IntegerType(TypeName.of(23, "int4", 1007, TypeCategory.NUMERIC).displayedAs("integer"), Integer.BYTES);
    public static final DataType INT8 =
            new IntegerType(TypeName.of(20, "int8", 1016, TypeCategory.NUMERIC).displayedAs("bigint"), Long.BYTES);
    public static final DataType FLOAT4 =
            new FloatType(TypeName.of(700, "float4", 1021, TypeCategory.NUMERIC).displayedAs("real"), Float.BYTES);
    public static final DataType FLOAT8 = new FloatType(
            TypeName.of(701, "float8", 1022, TypeCategory.NUMERIC)
                    .displayedAs("double precision")
                    .asPreferred(),
            Double.BYTES);
    public static final DataType NUMERIC = new NumericType(TypeName.of(1700, "numeric", 1231, TypeCategory.NUMERIC));

    public static final DataType MONEY = new MoneyType(TypeName.of(790, "money", 791, TypeCategory.NUMERIC));

    // Strings
    public static final DataType TEXT =
            new TextType(TypeName.of(25, "text", 1009, STRING).asPreferred());
    public static final DataType VARCHAR =
            new VarcharType(TypeName.of(1043, "varchar", 1015, STRING).displayedAs("character varying"));
    public static final DataType BPCHAR =
            new BpcharType(TypeName.of(1042, "bpchar", 1014, STRING).displayedAs("character"));
    public static final DataType NAME = new NameType(TypeName.of(19, "name", 1003, STRING));
    public static final DataType CHAR =
            new CharType(TypeName.of(18, "char", 1002, TypeCategory.INTERNAL).displayedAs("\"char\""));
    public static final DataType BYTEA = new ByteaType(TypeName.of(17, "bytea", 1001, USER));

    public static final DataType UUID = new UuidType(TypeName.of(2950, "uuid", 2951, USER));
    public static final DataType BIT = new BitType(TypeName.of(1560, "bit", 1561, TypeCategory.BIT_STRING), false);
    public static final DataType VARBIT = new BitType(
            TypeName.of(1562, "varbit", 1563, TypeCategory.BIT_STRING)
                    .displayedAs("bit varying")
                    .asPreferred(),
            true);
    public static final DataType INET =
            new NetworkType(TypeName.of(869, "inet", 1041, TypeCategory.NETWORK).asPreferred(), false);
    public static final DataType CIDR = new NetworkType(TypeName.of(650, "cidr", 651, TypeCategory.NETWORK), true);
    public static final DataType MACADDR = new MacAddressType(TypeName.of(829, "macaddr", 1040, USER));
    public static final DataType JSON = new JsonType(TypeName.of(114, "json", 199, USER));
    public static final DataType JSONPATH = new JsonPathType(TypeName.of(4072, "jsonpath", 4073, USER));
    public static final DataType JSONB = new JsonbType(TypeName.of(3802, "jsonb", 3807, USER));

    // The system's own
    public static final DataType OID =
            new OidType(TypeName.of(26, "oid", 1028, TypeCategory.NUMERIC).asPreferred());
    public static final DataType TID = new TidType(TypeName.of(27, "tid", 1010, USER));
    public static final DataType XID = new CounterType(TypeName.of(28, "xid", 1011, USER));
    public static final DataType XID8 = new UnsignedLongType(TypeName.of(5069, "xid8", 271, USER));
    public static final DataType CID = new CounterType(TypeName.of(29, "cid", 1012, USER));
    public static final DataType REGCLASS =
            new ObjectNameType(TypeName.of(2205, "regclass", 2210, TypeCategory.NUMERIC), ObjectKind.RELATION);
    public static final DataType REGTYPE =
            new ObjectNameType(TypeName.of(2206, "regtype", 2211, TypeCategory.NUMERIC), ObjectKind.TYPE);
    public static final DataType REGPROC =
            new ObjectNameType(TypeName.of(24, "regproc", 1008, TypeCategory.NUMERIC), ObjectKind.FUNCTION);
    public static final DataType REGPROCEDURE = new ObjectNameType(
            TypeName.of(2202, "regprocedure", 2207, TypeCategory.NUMERIC), ObjectKind.FUNCTION_SIGNATURE);
    public static final DataType REGNAMESPACE =
            new ObjectNameType(TypeName.of(4089, "regnamespace", 4090, TypeCategory.NUMERIC), ObjectKind.NAMESPACE);
    public static final DataType REGOPER =
            new ObjectNameType(TypeName.of(2203, "regoper", 2208, TypeCategory.NUMERIC), ObjectKind.OPERATOR);
    public static final DataType REGOPERATOR = new ObjectNameType(
            TypeName.of(2204, "regoperator", 2209, TypeCategory.NUMERIC), ObjectKind.OPERATOR_SIGNATURE);
    public static final DataType REGROLE =
            new ObjectNameType(TypeName.of(4096, "regrole", 4097, TypeCategory.NUMERIC), ObjectKind.ROLE);
    public static final DataType INT2VECTOR = new NumberListType(TypeName.of(22, "int2vector", 1006, ARRAY), INT2);
    public static final DataType OIDVECTOR = new NumberListType(TypeName.of(30, "oidvector", 1013, ARRAY), OID);
    public static final DataType PG_LSN = new LsnType(TypeName.of(3220, "pg_lsn", 3221, USER));
    public static final DataType PG_NODE_TREE =
            new NodeTreeType(TypeName.of(194, "pg_node_tree", 0, TypeCategory.INTERNAL));
    public static final DataType ACLITEM = new AclItemType(TypeName.of(1033, "aclitem", 1034, USER));
    public static final DataType PG_SNAPSHOT = new SnapshotType(TypeName.of(5038, "pg_snapshot", 5039, USER));
    public static final DataType TXID_SNAPSHOT = new SnapshotType(TypeName.of(2970, "txid_snapshot", 2949, USER));

    public static final DataType REFCURSOR = new TextType(TypeName.of(1790, "refcursor", 2201, USER));

    // Pseudo-types
    public static final DataType TRIGGER = placeholder(TypeName.of(2279, "trigger", 0, PSEUDO));
    public static final DataType RECORD =
            new RecordType(TypeName.of(2249, "record", 2287, PSEUDO), oid -> Index.BUILT_IN.byOid(oid));
    public static final DataType VOID = new VoidType(TypeName.of(2278, "void", 0, PSEUDO));
    public static final DataType UNKNOWN = new TextType(TypeName.of(705, "unknown", 0, TypeCategory.UNKNOWN));
    public static final DataType CSTRING = new TextType(TypeName.of(2275, "cstring", 1263, PSEUDO));
    public static final DataType ANY =
            placeholder(TypeName.of(2276, "any", 0, PSEUDO).displayedAs("\"any\""));
    public static final DataType ANYELEMENT = placeholder(TypeName.of(2283, "anyelement", 0, PSEUDO));
    public static final DataType ANYARRAY = new AnyArrayType(TypeName.of(2277, "anyarray", 0, PSEUDO));
    public static final DataType ANYNONARRAY = placeholder(TypeName.of(2776, "anynonarray", 0, PSEUDO));
    public static final DataType ANYENUM = placeholder(TypeName.of(3500, "anyenum", 0, PSEUDO));
    public static final DataType ANYCOMPATIBLE = placeholder(TypeName.of(5077, "anycompatible", 0, PSEUDO));
    public static final DataType ANYCOMPATIBLEARRAY =
            new AnyArrayType(TypeName.of(5078, "anycompatiblearray", 0, PSEUDO));
    public static final DataType ANYCOMPATIBLENONARRAY =
            placeholder(TypeName.of(5079, "anycompatiblenonarray", 0, PSEUDO));
    public static final DataType INTERNAL =
            new PlaceholderType(TypeName.of(2281, "internal", 0, PSEUDO), Long.BYTES, Long.BYTES);

    // Arrays that are often needed
    public static final DataType BOOL_ARRAY = arrayOf(BOOL);
    public static final DataType INT2_ARRAY = arrayOf(INT2);
    public static final DataType INT4_ARRAY = arrayOf(INT4);
    public static final DataType INT8_ARRAY = arrayOf(INT8);
    public static final DataType FLOAT4_ARRAY = arrayOf(FLOAT4);
    public static final DataType FLOAT8_ARRAY = arrayOf(FLOAT8);
    public static final DataType TEXT_ARRAY = arrayOf(TEXT);
    public static final DataType NAME_ARRAY = arrayOf(NAME);
    public static final DataType CHAR_ARRAY = arrayOf(CHAR);
    public static final DataType OID_ARRAY = arrayOf(OID);
    public static final DataType ACLITEM_ARRAY = arrayOf(ACLITEM);

    // Dates and times
    public static final DataType DATE = new DateType(TypeName.of(1082, "date", 1182, DATETIME));
    public static final DataType TIME =
            new TimeType(TypeName.of(1083, "time", 1183, DATETIME).displayedAs("time without time zone"));
    public static final DataType TIMETZ =
            new ZonedTimeType(TypeName.of(1266, "timetz", 1270, DATETIME).displayedAs("time with time zone"));
    public static final DataType TIMESTAMP = TimestampType.withoutZone(
            TypeName.of(1114, "timestamp", 1115, DATETIME).displayedAs("timestamp without time zone"));
    public static final DataType TIMESTAMPTZ = TimestampType.withZone(TypeName.of(1184, "timestamptz", 1185, DATETIME)
            .displayedAs("timestamp with time zone")
            .asPreferred());
    public static final DataType INTERVAL =
            new IntervalType(TypeName.of(1186, "interval", 1187, TIMESPAN).asPreferred());

    /// Made on first use, when all of the constants exist.
    private static final class Index {
        static final TypeRegistry BUILT_IN = TypeRegistry.builtIn();
    }

    private Types() {}

    /// The array type of a type that has one.
    public static DataType arrayOf(DataType element) {
        DataType array = element.arrayType();
        if (array == null) {
            throw new SqlException(UNDEFINED_OBJECT, "could not find array type for data type " + element);
        }
        return array;
    }

    /// The constants above, except for the array types, which hang on their element types.
    static List<DataType> all() {
        List<DataType> types = new ArrayList<>();
        for (Field field : Types.class.getFields()) {
            try {
                DataType type = (DataType) field.get(null);
                if (!type.name().startsWith("_")) {
                    types.add(type);
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return types;
    }

    private static DataType placeholder(TypeName name) {
        return new PlaceholderType(name, Integer.BYTES, Integer.BYTES);
    }
}
