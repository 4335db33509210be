package rubus.pax.options;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.pax.encoding.Encoding;
import rubus.pax.encoding.RawStream;
import rubus.pax.format.ColumnPlan;
import rubus.pax.format.StorageFormat;
import rubus.storage.error.SqlException;
import rubus.storage.table.StorageOption;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.TableSpec;

/// A table's options, parsed.
///
/// @param format null if the session's default applies
/// @param clusterColumns in table order
public record PaxOptions(
        List<ColumnPlan> columns,
        @Nullable StorageFormat format,
        List<Integer> clusterColumns,
        ClusterType clusterType) {
    private static final String MINMAX_COLUMNS = "minmax_columns";
    private static final String BLOOM_COLUMNS = "bloomfilter_columns";
    private static final String CLUSTER_COLUMNS = "cluster_columns";
    public static final Set<String> COLUMN_LISTS = Set.of(MINMAX_COLUMNS, BLOOM_COLUMNS, CLUSTER_COLUMNS);

    private static final Choice<StorageFormat> FORMAT = new Choice<>("storage_format", StorageFormat.class);
    private static final Choice<ClusterType> CLUSTER_TYPE = new Choice<>("cluster_type", ClusterType.class);
    private static final Choice<Encoding> ENCODING = new Choice<>("compresstype", Encoding.class);
    private static final StorageOption.Whole LEVEL = new StorageOption.Whole("compresslevel", 0, 19);
    private static final StorageOption.Whole WORKERS = new StorageOption.Whole("parallel_workers", 0, 64);

    private static final Set<DataType> Z_ORDER_TYPES = Set.of(
            Types.BOOL,
            Types.CHAR,
            Types.INT2,
            Types.INT4,
            Types.INT8,
            Types.FLOAT4,
            Types.FLOAT8,
            Types.DATE,
            Types.VARCHAR,
            Types.BPCHAR,
            Types.TEXT,
            Types.BYTEA);

    /// Checks a `WITH` clause as far as that can be done without the columns.
    public static void checkTable(Map<String, String> options) {
        Map<String, String> others = new HashMap<>(options);
        others.keySet().removeAll(COLUMN_LISTS);
        others.keySet().removeAll(Set.of(FORMAT.name(), CLUSTER_TYPE.name(), ENCODING.name(), LEVEL.name()));
        others.forEach((name, value) -> StorageOption.check(StorageOption.MAINTENANCE, name, value));
        WORKERS.valueIn(options, 0);
        FORMAT.valueIn(options);
        CLUSTER_TYPE.valueIn(options);
        checkLevel(ENCODING.valueIn(options), options);
    }

    public static void checkColumn(Map<String, String> written, Map<String, String> tableOptions) {
        for (String name : written.keySet()) {
            if (!name.equals(ENCODING.name()) && !name.equals(LEVEL.name())) {
                throw new SqlException(INVALID_PARAMETER_VALUE, "unrecognized parameter \"" + name + "\"")
                        .detail("ENCODING takes only \"compresstype\" and \"compresslevel\".");
            }
        }
        checkLevel(ENCODING.valueIn(written.containsKey(ENCODING.name()) ? written : tableOptions), written);
    }

    /// Fails if a column that an option lists has a type that does not suit it.
    public static PaxOptions of(Map<String, String> options, List<StoredColumn> columns) {
        ClusterType clusterType = Objects.requireNonNullElse(CLUSTER_TYPE.valueIn(options), ClusterType.ZORDER);
        List<Integer> bounded = listed(MINMAX_COLUMNS, options, columns, DataType::isOrderable);
        List<Integer> hashed = listed(BLOOM_COLUMNS, options, columns, DataType::hasEquality);
        List<Integer> clustered = listed(
                CLUSTER_COLUMNS,
                options,
                columns,
                clusterType == ClusterType.ZORDER ? Z_ORDER_TYPES::contains : DataType::isOrderable);
        List<ColumnPlan> plans = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            plans.add(plan(columns.get(i), options, bounded.contains(i), hashed.contains(i)));
        }
        return new PaxOptions(plans, FORMAT.valueIn(options), clustered, clusterType);
    }

    private static ColumnPlan plan(
            StoredColumn column, Map<String, String> tableOptions, boolean bounded, boolean hashed) {
        Map<String, String> source = column.options().containsKey(ENCODING.name()) ? column.options() : tableOptions;
        Encoding encoding = ENCODING.valueIn(source);
        int level = LEVEL.valueIn(source, encoding == null ? ColumnPlan.AUTOMATIC_LEVEL : 0);
        if (encoding == null) {
            encoding = StorageFormat.width(column.type()) == RawStream.BY_OFFSETS ? Encoding.ZSTD : Encoding.NONE;
        }
        return new ColumnPlan(
                column,
                encoding,
                encoding.takesLevel() ? LEVEL.valueIn(column.options(), level) : 0,
                bounded ? (DataType) column.type() : null,
                hashed ? (DataType) column.type() : null);
    }

    private static List<Integer> listed(
            String option, Map<String, String> options, List<StoredColumn> columns, Predicate<DataType> suits) {
        List<Integer> positions = TableSpec.listedColumns(options.get(option));
        for (int position : positions) {
            DataType type = (DataType) columns.get(position).type();
            if (!suits.test(type)) {
                SqlException error = new SqlException(
                        INVALID_PARAMETER_VALUE, "option \"" + option + "\" cannot list a column of type " + type);
                throw option.equals(CLUSTER_COLUMNS)
                        ? error.detail("Z-order takes booleans, integers, floats, dates, strings and bytea.")
                                .hint("With cluster_type=lexical, any type that can be sorted will do.")
                        : error;
            }
        }
        return positions;
    }

    private static void checkLevel(@Nullable Encoding encoding, Map<String, String> options) {
        if (LEVEL.valueIn(options, 0) != 0 && (encoding == null || !encoding.takesLevel())) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "option \"compresslevel\" needs a compressor")
                    .detail("A level other than 0 is valid only with compresstype \"zstd\", \"zlib\" or \"lz4\".");
        }
    }
}
