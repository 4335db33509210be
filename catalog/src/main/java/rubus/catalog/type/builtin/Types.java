package rubus.catalog.type.builtin;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeName;
import rubus.catalog.type.datetime.DateType;
import rubus.catalog.type.datetime.IntervalType;
import rubus.catalog.type.datetime.TimeType;
import rubus.catalog.type.datetime.TimestampType;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;

/// The built-in types, under PostgreSQL's OIDs.
public final class Types {
    public static final DataType BOOL =
            new Pending(TypeName.of(16, "bool", 1000, TypeCategory.BOOLEAN), StoredForm.SIGNED, 1, 1);
    public static final DataType INT2 =
            new Pending(TypeName.of(21, "int2", 1005, TypeCategory.NUMERIC), StoredForm.SIGNED, 2, 2);
    public static final DataType INT4 =
            new Pending(TypeName.of(23, "int4", 1007, TypeCategory.NUMERIC), StoredForm.SIGNED, 4, 4);
    public static final DataType INT8 =
            new Pending(TypeName.of(20, "int8", 1016, TypeCategory.NUMERIC), StoredForm.SIGNED, 8, 8);
    public static final DataType FLOAT4 =
            new Pending(TypeName.of(700, "float4", 1021, TypeCategory.NUMERIC), StoredForm.FLOAT, 4, 4);
    public static final DataType FLOAT8 =
            new Pending(TypeName.of(701, "float8", 1022, TypeCategory.NUMERIC), StoredForm.SIGNED, 8, 8);
    public static final DataType NUMERIC =
            new Pending(TypeName.of(1700, "numeric", 1231, TypeCategory.NUMERIC), StoredForm.NUMERIC, -1, 4);
    public static final DataType TEXT =
            new Pending(TypeName.of(25, "text", 1009, TypeCategory.STRING), StoredForm.VARIABLE, -1, 4);
    public static final DataType VARCHAR =
            new Pending(TypeName.of(1043, "varchar", 1015, TypeCategory.STRING), StoredForm.VARIABLE, -1, 4);
    public static final DataType BPCHAR =
            new Pending(TypeName.of(1042, "bpchar", 1014, TypeCategory.STRING), StoredForm.VARIABLE, -1, 4);
    public static final DataType NAME =
            new Pending(TypeName.of(19, "name", 1003, TypeCategory.STRING), StoredForm.PADDED, 64, 1);
    public static final DataType CHAR =
            new Pending(TypeName.of(18, "char", 1002, TypeCategory.INTERNAL), StoredForm.SIGNED, 1, 1);
    public static final DataType BYTEA =
            new Pending(TypeName.of(17, "bytea", 1001, TypeCategory.USER), StoredForm.VARIABLE, -1, 4);
    public static final DataType OID =
            new Pending(TypeName.of(26, "oid", 1028, TypeCategory.NUMERIC), StoredForm.UNSIGNED, 4, 4);
    public static final DataType TID =
            new Pending(TypeName.of(27, "tid", 1010, TypeCategory.USER), StoredForm.TID, 6, 2);
    public static final DataType XID =
            new Pending(TypeName.of(28, "xid", 1011, TypeCategory.USER), StoredForm.UNSIGNED, 4, 4);
    public static final DataType XID8 =
            new Pending(TypeName.of(5069, "xid8", 271, TypeCategory.USER), StoredForm.SIGNED, 8, 8);
    public static final DataType CID =
            new Pending(TypeName.of(29, "cid", 1012, TypeCategory.USER), StoredForm.UNSIGNED, 4, 4);
    public static final DataType REGCLASS =
            new Pending(TypeName.of(2205, "regclass", 2210, TypeCategory.NUMERIC), StoredForm.UNSIGNED, 4, 4);
    public static final DataType REGTYPE =
            new Pending(TypeName.of(2206, "regtype", 2211, TypeCategory.NUMERIC), StoredForm.UNSIGNED, 4, 4);
    public static final DataType REGPROC =
            new Pending(TypeName.of(24, "regproc", 1008, TypeCategory.NUMERIC), StoredForm.UNSIGNED, 4, 4);
    public static final DataType REGPROCEDURE =
            new Pending(TypeName.of(2202, "regprocedure", 2207, TypeCategory.NUMERIC), StoredForm.UNSIGNED, 4, 4);
    public static final DataType REGNAMESPACE =
            new Pending(TypeName.of(4089, "regnamespace", 4090, TypeCategory.NUMERIC), StoredForm.UNSIGNED, 4, 4);
    public static final DataType REGROLE =
            new Pending(TypeName.of(4096, "regrole", 4097, TypeCategory.NUMERIC), StoredForm.UNSIGNED, 4, 4);
    public static final DataType INT2VECTOR =
            new Pending(TypeName.of(22, "int2vector", 1006, TypeCategory.ARRAY), StoredForm.VARIABLE, -1, 4);
    public static final DataType OIDVECTOR =
            new Pending(TypeName.of(30, "oidvector", 1013, TypeCategory.ARRAY), StoredForm.VARIABLE, -1, 4);
    public static final DataType PG_LSN =
            new Pending(TypeName.of(3220, "pg_lsn", 3221, TypeCategory.USER), StoredForm.SIGNED, 8, 8);
    public static final DataType PG_NODE_TREE =
            new Pending(TypeName.of(194, "pg_node_tree", 0, TypeCategory.INTERNAL), StoredForm.VARIABLE, -1, 4);
    public static final DataType ACLITEM =
            new Pending(TypeName.of(1033, "aclitem", 1034, TypeCategory.USER), StoredForm.SIGNED, 12, 4);
    public static final DataType PG_SNAPSHOT =
            new Pending(TypeName.of(5038, "pg_snapshot", 5039, TypeCategory.USER), StoredForm.VARIABLE, -1, 8);
    public static final DataType TXID_SNAPSHOT =
            new Pending(TypeName.of(2970, "txid_snapshot", 2949, TypeCategory.USER), StoredForm.VARIABLE, -1, 8);
    public static final DataType RECORD =
            new Pending(TypeName.of(2249, "record", 2287, TypeCategory.PSEUDO), StoredForm.VARIABLE, -1, 8);
    public static final DataType VOID =
            new Pending(TypeName.of(2278, "void", 0, TypeCategory.PSEUDO), StoredForm.UNSIGNED, 4, 4);
    public static final DataType UNKNOWN =
            new Pending(TypeName.of(705, "unknown", 0, TypeCategory.UNKNOWN), StoredForm.VARIABLE, -1, 1);
    public static final DataType CSTRING =
            new Pending(TypeName.of(2275, "cstring", 1263, TypeCategory.PSEUDO), StoredForm.VARIABLE, -1, 1);
    public static final DataType ANY =
            new Pending(TypeName.of(2276, "any", 0, TypeCategory.PSEUDO), StoredForm.UNSIGNED, 4, 4);
    public static final DataType ANYELEMENT =
            new Pending(TypeName.of(2283, "anyelement", 0, TypeCategory.PSEUDO), StoredForm.UNSIGNED, 4, 4);
    public static final DataType ANYARRAY =
            new Pending(TypeName.of(2277, "anyarray", 0, TypeCategory.PSEUDO), StoredForm.VARIABLE, -1, 8);
    public static final DataType ANYNONARRAY =
            new Pending(TypeName.of(2776, "anynonarray", 0, TypeCategory.PSEUDO), StoredForm.UNSIGNED, 4, 4);
    public static final DataType ANYCOMPATIBLE =
            new Pending(TypeName.of(5077, "anycompatible", 0, TypeCategory.PSEUDO), StoredForm.UNSIGNED, 4, 4);
    public static final DataType ANYCOMPATIBLEARRAY =
            new Pending(TypeName.of(5078, "anycompatiblearray", 0, TypeCategory.PSEUDO), StoredForm.VARIABLE, -1, 8);
    public static final DataType ANYCOMPATIBLENONARRAY =
            new Pending(TypeName.of(5079, "anycompatiblenonarray", 0, TypeCategory.PSEUDO), StoredForm.UNSIGNED, 4, 4);
    public static final DataType INTERNAL =
            new Pending(TypeName.of(2281, "internal", 0, TypeCategory.PSEUDO), StoredForm.SIGNED, 8, 8);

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
    public static final DataType DATE = new DateType(TypeName.of(1082, "date", 1182, TypeCategory.DATETIME));
    public static final DataType TIME =
            new TimeType(TypeName.of(1083, "time", 1183, TypeCategory.DATETIME).displayedAs("time without time zone"));
    public static final DataType TIMESTAMP = TimestampType.withoutZone(
            TypeName.of(1114, "timestamp", 1115, TypeCategory.DATETIME).displayedAs("timestamp without time zone"));
    public static final DataType TIMESTAMPTZ =
            TimestampType.withZone(TypeName.of(1184, "timestamptz", 1185, TypeCategory.DATETIME)
                    .displayedAs("timestamp with time zone")
                    .asPreferred());
    public static final DataType INTERVAL = new IntervalType(
            TypeName.of(1186, "interval", 1187, TypeCategory.TIMESPAN).asPreferred());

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
}
