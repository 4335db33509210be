package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.type.DataType;
import rubus.executor.logical.Expression;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// Stores the calls of one table's AFTER ROW triggers, each as the old row, the new row, the trigger's OID and the
/// event.
final class TriggerCalls {
    private final TableDescriptor table;
    private final AfterRows afterRows;
    private final FunctionContext context;
    private final BatchStore calls;
    private final int width;
    private final Batch entry;
    private final Batch nulls;
    private final LongVector triggerOid = new LongVector();
    private final LongVector eventBit = new LongVector();
    private final Map<Integer, Trigger> triggers = new HashMap<>();
    private final long catalogVersion;

    // The call that is next.
    private final Batch old;
    private final Batch written;
    private @Nullable BatchSource source;
    private Batch batch = new Batch();
    private int row;

    TriggerCalls(TableDescriptor table, AfterRows afterRows, FunctionContext context) {
        List<Representation> columns = table.definition().columnTypes().stream()
                .map(DataType::representation)
                .toList();
        List<Representation> layout = Stream.of(columns, columns, List.of(Representation.LONG, Representation.LONG))
                .flatMap(List::stream)
                .toList();
        this.table = table;
        this.afterRows = afterRows;
        this.context = context;
        this.calls = afterRows.newStore(layout);
        this.width = columns.size();
        this.old = new Batch(new Vector[width]);
        this.written = new Batch(new Vector[width]);
        this.entry = new Batch(new Vector[layout.size()]);
        this.nulls = new Batch(table.columns().stream()
                .map(column -> Expression.Constant.nullOf(column.type()).value())
                .toArray(Vector[]::new));
        this.catalogVersion = context.catalog().version();
        triggerOid.makeConstant();
        eventBit.makeConstant();
        entry.setColumn(2 * width, triggerOid);
        entry.setColumn(2 * width + 1, eventBit);
    }

    void add(Trigger trigger, Event event, @Nullable Batch oldRows, @Nullable Batch newRows, int place) {
        triggers.putIfAbsent(trigger.descriptor().oid(), trigger);
        triggerOid.set(0, trigger.descriptor().oid());
        eventBit.set(0, event.bit());
        for (int column = 0; column < width; column++) {
            boolean dropped = table.columns().get(column).dropped();
            entry.setColumn(column, (oldRows == null || dropped ? nulls : oldRows).column(column));
            entry.setColumn(width + column, (newRows == null || dropped ? nulls : newRows).column(column));
        }
        calls.append(entry, place);
    }

    /// Makes the oldest call that has not been made.
    void fireNext() {
        if (source == null) {
            if (catalogVersion != context.catalog().version()) {
                describeAgain();
            }
            source = calls.read();
        }
        if (row == batch.size()) {
            batch = requireNonNull(source.next());
            row = 0;
            for (int column = 0; column < width; column++) {
                old.setColumn(column, batch.column(column));
                written.setColumn(column, batch.column(width + column));
            }
        }
        Trigger trigger = triggers.get((int) batch.longs(2 * width).get(row));
        long bit = batch.longs(2 * width + 1).get(row);
        Event event =
                bit == Event.INSERT.bit() ? Event.INSERT : bit == Event.DELETE.bit() ? Event.DELETE : Event.UPDATE;
        if (trigger != null) {
            trigger.fire(
                    event,
                    event == Event.INSERT ? null : old,
                    event == Event.DELETE ? null : written,
                    row,
                    isNew -> afterRows.transitions(table, event).rows(isNew));
        }
        row++;
    }

    void close() {
        calls.close();
    }

    /// While its calls waited, a trigger may have been dropped or its function replaced.
    private void describeAgain() {
        TableDescriptor present = context.catalog().describe(table.oid());
        for (int oid : List.copyOf(triggers.keySet())) {
            TriggerDescriptor trigger =
                    present == null ? null : present.definition().trigger(oid);
            triggers.compute(
                    oid, (_, _) -> present == null || trigger == null ? null : new Trigger(present, trigger, context));
        }
    }
}
