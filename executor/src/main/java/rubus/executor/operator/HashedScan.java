package rubus.executor.operator;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.OuterKeys;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// A scan for the values of an outer row, where no index helps. Once it has been repeated often enough to have paid for
/// a hash table, it builds one, and looks the later outer rows up there. If that outgrows memory, it goes on scanning.
///
/// This keeps every correlated subquery and lateral join that did not become a hash join from taking quadratic time.
final class HashedScan implements Source {
    /// A pass that is not run to its end, as under EXISTS, counts as 1.
    private static final int WHOLE_PASS = 16;

    private static final int BUILDING_COST = 8 * WHOLE_PASS;

    private final ScanSource scan;
    private final ScanSource allRows;
    private final JoinSide stored;
    private final JoinSide wanted;
    private final FilterOperator rest;
    private final MemoryShare memory;
    private final NodeProfile profile;
    private final Cancellation cancellation;
    private final Batch noColumns = new Batch();
    private final Selection one = Selection.firstRows(1);
    private final Selection matches = new Selection();
    private final Batch matched;
    private @Nullable JoinTable table;
    private long spent;
    private boolean scanning;
    private int nextRow;

    HashedScan(
            ScanSource scan, TableReference reference, OuterKeys split, PipelineBuilder builder, NodeProfile profile) {
        List<Expression> columns =
                split.keys().stream().map(Operation.JoinKey::inner).toList();
        Set<Variable> kept = PipelineBuilder.withVariablesOf(
                split.rest(), Set.copyOf(scan.layout().variables()));
        this.scan = scan;
        this.allRows = new ScanSource(
                new Operation.SequentialScan(reference, split.local()),
                PipelineBuilder.withVariablesOf(columns, kept),
                List.of(),
                builder,
                new NodeProfile(false));
        this.stored = JoinSide.of(allRows.layout(), split.keys(), Operation.JoinKey::inner, builder.scope());
        this.wanted = JoinSide.of(Layout.EMPTY, split.keys(), Operation.JoinKey::outer, builder.scope());
        this.rest = new FilterOperator(
                Expressions.conjunction(split.rest()), allRows.layout(), scan.layout(), builder.scope());
        this.memory = new MemoryShare(builder.state());
        this.profile = profile;
        this.cancellation = builder.state().context().cancellation();
        this.matched = allRows.layout().newBatch();
        noColumns.setSize(1);
        builder.state().atEnd(() -> {
            forgetTable();
            spent = 0;
        });
    }

    @Override
    public void open() {
        if (table == null && spent >= BUILDING_COST) {
            build();
        }
        scanning = table == null || !lookUp(table);
        if (scanning) {
            spent++;
            scan.open();
        }
    }

    @Override
    public @Nullable Batch next() {
        if (scanning || table == null) {
            Batch rows = scan.next();
            spent += rows == null ? WHOLE_PASS - 1 : 0;
            return rows;
        }
        while (nextRow != JoinTable.END) {
            matches.clear(Batch.MAX_ROWS);
            while (nextRow != JoinTable.END && matches.size() < Batch.MAX_ROWS) {
                matches.add(nextRow);
                nextRow = table.isChained() ? table.chains()[nextRow] : JoinTable.END;
            }
            matched.gather(table.rows(), matches.rows(), matches.size());
            Batch kept = rest.apply(matched);
            profile.recordScanned(0, matches.size(), kept.size());
            if (kept.size() > 0) {
                return kept;
            }
        }
        return null;
    }

    @Override
    public void close() {
        scan.close();
    }

    /// False if the outer values cannot be computed. Only a scan can tell whether any row gets as far as needing them.
    private boolean lookUp(JoinTable rows) {
        Batch key;
        try {
            key = wanted.keys().apply(noColumns);
        } catch (SqlException failure) {
            if (failure.state().isInterruption()) {
                throw failure;
            }
            return false;
        }
        nextRow = rows.firstMatches(wanted.probe(), key, one)[0];
        profile.countersOf(0).add("Hash Lookups", 1);
        return true;
    }

    private void build() {
        JoinTable rows = new JoinTable(stored.layout(), stored.keyTypes(), 0);
        spent = Long.MIN_VALUE;
        try (allRows) {
            allRows.open();
            for (Batch batch = allRows.next(); batch != null; batch = allRows.next()) {
                cancellation.check();
                rows.add(batch, stored.probe(), stored.keys().apply(batch));
                if (!memory.growTo(rows.retainedBytes())) {
                    forgetTable();
                    return;
                }
            }
        }
        table = rows;
    }

    private void forgetTable() {
        table = null;
        matched.clear();
        stored.probe().forget();
        wanted.probe().forget();
        memory.release();
    }
}
