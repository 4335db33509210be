package rubus.inspect.toolkit;

import static rubus.catalog.plugin.SystemRelation.view;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TableStatistics;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.page.Page;

/// Compares the pages of analyzed heap tables with those that their rows should need.
final class BloatViews {
    private static final int BYTES_PER_ROW = 25;
    private static final int MODERATE_FACTOR = 3;
    private static final int SIGNIFICANT_FACTOR = 10;

    record Pages(int oid, int actual, long expected) {}

    record Diagnosis(int oid, String schema, String name, int actual, long expected, String verdict) {}

    static final List<SystemRelation> ALL = List.of(
            view(
                    7310,
                    "gp_bloat_expected_pages",
                    "btdrelid oid, btdrelpages int4, btdexppages numeric",
                    (context, _) -> UserTables.rows(context, table -> pages(table, context))),
            view(
                    7311,
                    "gp_bloat_diag",
                    "bdirelid oid, bdinspname name, bdirelname name, bdirelpages int4, bdiexppages numeric, bdidiag text",
                    (context, _) -> UserTables.rows(
                            context,
                            table -> pages(table, context)
                                    .filter(pages -> pages.actual > MODERATE_FACTOR * pages.expected)
                                    .map(pages -> diagnosis(table, pages)))));

    private BloatViews() {}

    /// The figures are those of all segments, as the last ANALYZE or VACUUM left them.
    private static Stream<Pages> pages(TableDescriptor table, FunctionContext context) {
        TableStatistics statistics = table.statistics();
        if (table.definition().accessMethod() != HeapAccessMethod.OID
                || statistics.columns().isEmpty()) {
            return Stream.empty();
        }
        double width = statistics.columns().values().stream()
                .mapToDouble(column -> column.averageWidth() * (1 - column.nullFraction()))
                .sum();
        long needed = (long) Math.ceil(statistics.figures().rows() * (BYTES_PER_ROW + width) / Page.SIZE);
        long expected = Math.max(needed, context.engine().segmentCount());
        return Stream.of(new Pages(table.oid(), statistics.figures().pages(), expected));
    }

    private static Diagnosis diagnosis(TableDescriptor table, Pages pages) {
        String amount = pages.actual > SIGNIFICANT_FACTOR * pages.expected ? "significant" : "moderate";
        return new Diagnosis(
                table.oid(),
                table.namespace().name(),
                table.name(),
                pages.actual,
                pages.expected,
                amount + " amount of bloat suspected");
    }
}
