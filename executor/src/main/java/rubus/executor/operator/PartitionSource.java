package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.SingleRow;
import rubus.executor.expression.Slot;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Reads the leaves of a partitioned table that a run's parameters leave in play, one after another.
final class PartitionSource implements SharedScan {
    private final PlanNode node;
    private final Operation.PartitionScan scan;
    private final PipelineBuilder builder;
    private final Layout layout;
    private final int addressColumn;
    private final Sites<Site> sites;
    private final @Nullable Pipeline[] pipelines;
    private final IdentityHashMap<Expression, Evaluator> comparands = new IdentityHashMap<>();
    private final SingleRow singleRow = new SingleRow();
    private final LongVector addresses = new LongVector();

    /// For a [Recheck], the address of the one row to read, and the same within its leaf.
    private final @Nullable Slot pinned;

    private final Slot pinnedInLeaf = new Slot(SqlType.of(Types.TID));

    private BitSet wanted = new BitSet();
    private int current;
    private @Nullable Pipeline running;

    PartitionSource(PlanNode node, Operation.PartitionScan scan, Set<Variable> needed, PipelineBuilder builder) {
        this.node = node;
        this.scan = scan;
        this.builder = builder;
        this.layout = new TableColumns(scan.reference(), needed).layout();
        this.addressColumn = layout.indexOf(scan.reference().ctid());
        this.sites = new Sites<>(scan.reference().table(), builder.state().context(), site -> site);
        this.pipelines = new Pipeline[node.inputs().size()];
        this.pinned = builder.pinned().get(scan.reference());
        // A team's morsels, and the filters of joins and sorts, have to know their scans from the start.
        for (int input = 0; input < pipelines.length; input++) {
            if (builder.team() != null
                    || !builder.state()
                            .earlyFilters()
                            .of(node.inputs().get(input))
                            .isEmpty()) {
                pipeline(input);
            }
        }
    }

    @Override
    public long position() {
        if (running == null) {
            return current == pipelines.length ? Long.MAX_VALUE : (long) current << POSITION_BITS;
        }
        return ((long) current << POSITION_BITS) + ((SharedScan) running.source()).position();
    }

    Layout layout() {
        return layout;
    }

    @Override
    public void open() {
        current = 0;
        if (pinned == null) {
            wanted = scan.pruning().survivors(this::valueOf);
            return;
        }
        wanted.clear();
        if (!pinned.value().isNull(0)) {
            long address = ((LongVector) pinned.value()).get(0);
            wanted.set(sites.at(address).number());
            pinnedInLeaf.bind(
                    Expression.Constant.of(Types.TID, sites.local(address)).value(), 0);
        }
    }

    @Override
    public @Nullable Batch next() {
        for (; current < pipelines.length; current++) {
            if (running == null) {
                if (!wanted.get(scan.leaves().get(current))) {
                    continue;
                }
                running = pipeline(current);
                running.open();
            }
            Batch rows = running.next();
            if (rows != null) {
                return addressColumn < 0 ? rows : withTableAddresses(rows);
            }
            close();
        }
        return null;
    }

    @Override
    public void close() {
        if (running != null) {
            running.close();
            running = null;
        }
    }

    private Vector valueOf(Expression comparand) {
        return singleRow.evaluate(comparands.computeIfAbsent(
                comparand, _ -> Layout.EMPTY.compiler(builder.scope()).compile(comparand)));
    }

    /// Built when it is first needed, since most runs read few of the leaves.
    private Pipeline pipeline(int input) {
        if (pipelines[input] == null) {
            PlanNode leafScan = node.inputs().get(input);
            TableReference leaf = ((Operation.Scan) leafScan.operation()).reference();
            pipelines[input] = (pinned == null ? builder : builder.pinning(Map.of(leaf, pinnedInLeaf)))
                    .pipeline(
                            leafScan,
                            layout.variables().stream()
                                    .map(column -> scan.reference().in(leaf, (Variable.Column) column))
                                    .toList());
        }
        return requireNonNull(pipelines[input]);
    }

    private Batch withTableAddresses(Batch rows) {
        Site site = sites.get(scan.leaves().get(current));
        LongVector local = rows.longs(addressColumn);
        addresses.reset(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            addresses.set(row, site.address(local.get(row)));
        }
        Batch result = rows.shallowCopy();
        result.setColumn(addressColumn, addresses);
        return result;
    }
}
