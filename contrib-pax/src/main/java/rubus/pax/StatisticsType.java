package rubus.pax;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import com.google.protobuf.ByteString;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.DataType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.pax.proto.ColumnDataStats;
import rubus.pax.proto.FileColumnStatistics;
import rubus.pax.statistics.Figures;
import rubus.pax.store.FileEntry;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `paxauxstats`, the type of `ptstatistics`. It prints `[(allnull,hasnull),(count),(min,max),(sum)]` for each column,
/// with `None` for what is not recorded, and cannot be read from text.
final class StatisticsType extends BytesType {
    static final StatisticsType INSTANCE = new StatisticsType();

    private StatisticsType() {
        super(TypeName.of(7604, "paxauxstats", 0, TypeCategory.USER), Integer.BYTES);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        throw cannotAccept();
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(FileEntry.parseStatistics(value).getColumnsList().stream()
                .map(column -> describe(column, context))
                .collect(joining(",")));
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        throw cannotAccept();
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }

    @Override
    public boolean hasImmutableText() {
        return false;
    }

    private static String describe(FileColumnStatistics column, TypeContext context) {
        ColumnDataStats figures = column.getData();
        int type = column.getInfo().getType();
        String bounds = figures.hasMinimum()
                ? "(" + format(type, figures.getMinimum(), context) + "," + format(type, figures.getMaximum(), context)
                        + ")"
                : "None";
        String sum = figures.hasSum()
                ? "(" + format(column.getInfo().getSumType(), figures.getSum(), context) + ")"
                : "None";
        return "[(" + column.getAllNull() + "," + column.getHasNull() + "),(" + column.getNonNullRows() + ")," + bounds
                + "," + sum + "]";
    }

    private static String format(int oid, ByteString figure, TypeContext context) {
        DataType type = requireNonNull(context.type(oid));
        return type.format(Figures.read(type, figure), 0, context);
    }

    private SqlException cannotAccept() {
        return new SqlException(FEATURE_NOT_SUPPORTED, "cannot accept a value of type " + name());
    }
}
