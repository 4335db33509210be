package rubus.inspect.toolkit;

import static rubus.catalog.plugin.SystemRelation.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.table.Table;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// How unevenly each table's rows are spread over the segments. Reading a view counts the rows of every table.
final class SkewViews {
    private static final int PERCENT = 100;

    /// The digits that a double is good for.
    private static final MathContext PRECISION = new MathContext(15);

    record Skew(int oid, String schema, String name, BigDecimal figure) {}

    static final List<SystemRelation> ALL = List.of(
            view(
                    7312,
                    "gp_skew_coefficients",
                    "skcoid oid, skcnamespace name, skcrelname name, skccoeff numeric",
                    (context, _) -> skews(context, SkewViews::coefficient)),
            view(
                    7313,
                    "gp_skew_idle_fractions",
                    "sifoid oid, sifnamespace name, sifrelname name, siffraction numeric",
                    (context, _) -> skews(context, SkewViews::idleFraction)));

    private SkewViews() {}

    private static Stream<Skew> skews(FunctionContext context, ToDoubleFunction<long[]> measure) {
        return UserTables.rows(context, table -> {
            long[] counts = rowCounts(table, context);
            double figure = counts.length > 1 && mean(counts) > 0 ? measure.applyAsDouble(counts) : 0;
            return Stream.of(
                    new Skew(table.oid(), table.namespace().name(), table.name(), new BigDecimal(figure, PRECISION)));
        });
    }

    private static long[] rowCounts(TableDescriptor table, FunctionContext context) {
        try (Snapshot snapshot = context.transaction().statementSnapshot()) {
            return table.storage().shards(context.segment()).stream()
                    .mapToLong(shard -> rowCount(shard.table(), snapshot))
                    .toArray();
        }
    }

    private static long rowCount(Table table, Snapshot snapshot) {
        long count = 0;
        try (BatchSource rows = table.scan(snapshot, List.of())) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                snapshot.transaction().cancellation().check();
                count += batch.size();
            }
        }
        return count;
    }

    /// The sample standard deviation, in percent of the mean.
    private static double coefficient(long[] counts) {
        double mean = mean(counts);
        double squares = LongStream.of(counts)
                .mapToDouble(count -> (count - mean) * (count - mean))
                .sum();
        return PERCENT * Math.sqrt(squares / (counts.length - 1)) / mean;
    }

    /// The share of their time that the segments would wait for the one with the most rows.
    private static double idleFraction(long[] counts) {
        return 1 - mean(counts) / LongStream.of(counts).max().orElseThrow();
    }

    private static double mean(long[] counts) {
        return LongStream.of(counts).average().orElse(0);
    }
}
