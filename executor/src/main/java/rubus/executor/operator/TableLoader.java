package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.executor.plan.Operation;
import rubus.storage.error.SqlException;
import rubus.storage.relation.RelationWriter;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Adds rows to a table and its indexes, with its triggers and constraints. INSERT, COPY and CREATE TABLE AS all come
/// here.
///
/// A batch has every column of the table, in order, with NULLs in those that are dropped. The vectors of generated
/// columns are replaced.
public final class TableLoader implements RowLoader {

    private final FunctionContext context;
    private final Constraints constraints;
    private final RelationWriter writer;
    private final List<KeyWatch> watches;
    private final @Nullable RowTriggers triggers;
    private final @Nullable PartitionCheck bounds;
    private final boolean frozen;
    private int refusedRow = -1;

    TableLoader(Site site, AfterRows afterRows, FunctionContext context) {
        this(site, false, afterRows, context);
    }

    private TableLoader(Site site, boolean frozen, AfterRows afterRows, FunctionContext context) {
        TableDescriptor table = site.table();
        BitSet all = new BitSet();
        all.set(0, table.columns().size());
        this.context = context;
        this.frozen = frozen;
        this.constraints = new Constraints(table, all, context);
        this.writer = Constraints.newWriter(table, context);
        this.watches = KeyWatch.of(site, Operation.Verb.INSERT, all, afterRows, context);
        this.triggers = RowTriggers.of(site, TriggerDescriptor.Event.INSERT, all, afterRows, context);
        // A row that was routed here is in its place, unless a trigger has changed it.
        this.bounds = site.isBelow() && (triggers == null || !triggers.hasBefore())
                ? null
                : PartitionCheck.of(table, context);
    }

    /// A loader whose rows every snapshot sees. The current subtransaction must have made the files.
    public static RowLoader freezing(TableDescriptor table, AfterRows afterRows, FunctionContext context) {
        return new TableLoader(Site.of(table), true, afterRows, context);
    }

    @Override
    public int load(Batch rows, @Nullable Listener listener) {
        if (triggers != null && triggers.hasBefore()) {
            return loadOneByOne(rows, listener);
        }
        check(rows);
        write(rows);
        for (int row = 0; listener != null && row < rows.size(); row++) {
            listener.stored(row, rows, row, address(row));
        }
        return rows.size();
    }

    boolean hasTriggers() {
        return triggers != null;
    }

    @Override
    public int refusedRow() {
        return refusedRow >= 0 ? refusedRow : writer.refusedRow();
    }

    /// The first step of a load, for a batch of one row. Returns what is to be stored, or null for nothing.
    @Nullable
    Batch afterBeforeTriggers(Batch row) {
        return triggers == null ? row : triggers.before(null, row);
    }

    /// The second step: generates columns, and checks what can be checked before the rows are written.
    void check(Batch rows) {
        refusedRow = -1;
        constraints.generate(rows);
        Constraints.Violation violation = constraints.firstViolation(rows);
        if (violation != null) {
            // An earlier row that repeats a key is the one to blame.
            rows.setSize(violation.row());
            if (rows.size() > 0) {
                write(rows);
            }
            refusedRow = violation.row();
            throw constraints.error(violation, rows);
        }
        if (bounds != null) {
            refusedRow = bounds.firstOutsider(rows);
            if (refusedRow >= 0) {
                throw bounds.error(rows, refusedRow);
            }
        }
    }

    /// The last step.
    void write(Batch rows) {
        if (frozen) {
            writer.insertFrozen(context.transaction(), rows);
        } else {
            writer.insert(context.transaction(), rows);
        }
        for (int i = 0; i < watches.size(); i++) {
            for (int row = 0; row < rows.size(); row++) {
                watches.get(i).gained(rows, row, address(row));
            }
        }
        for (int row = 0; triggers != null && row < rows.size(); row++) {
            triggers.written(null, rows, row);
        }
    }

    long address(int row) {
        return writer.insertedTid(row);
    }

    /// Each trigger sees the rows before its own in the table.
    private int loadOneByOne(Batch rows, @Nullable Listener listener) {
        Batch single = new Batch(IntStream.range(0, rows.width())
                .mapToObj(column -> rows.column(column).representation().newVector())
                .toArray(Vector[]::new));
        int[] chosen = new int[1];
        int count = 0;
        try {
            for (; chosen[0] < rows.size(); chosen[0]++) {
                single.gather(rows, chosen, 1);
                Batch approved = afterBeforeTriggers(single);
                if (approved == null) {
                    continue;
                }
                approved = approved == single ? single.shallowCopy() : approved;
                check(approved);
                write(approved);
                count++;
                if (listener != null) {
                    listener.stored(chosen[0], approved, 0, address(0));
                }
            }
        } catch (SqlException e) {
            refusedRow = chosen[0];
            throw e;
        }
        return count;
    }
}
