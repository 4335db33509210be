package rubus.executor.routine.frame;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// What a call takes in and gives back: the variables that hold its arguments and results, and the rows of a set.
public final class Exchange {
    private final Frame frame;
    private final Holder[] parameters;

    /// For each parameter, the argument that gives its value, or −1.
    private final int[] sources;

    private final List<Holder> results = new ArrayList<>();
    private final List<Representation> representations;
    private final Batch row;
    private @Nullable BatchStore rows;

    /// Defines the heading's variables in the frame.
    ///
    /// @param resultType that of the routine, unless it is a trigger's
    public Exchange(Heading heading, DataType resultType, Frame frame) {
        Routine routine = frame.routine();
        this.frame = frame;
        this.parameters = new Holder[routine.arguments().size()];
        this.sources = new int[parameters.length];
        int passed = 0;
        for (int i = 0; i < parameters.length; i++) {
            Routine.Argument argument = routine.arguments().get(i);
            parameters[i] = frame.define(heading.parameters().get(i), argument.type());
            sources[i] = argument.mode().isInput() ? passed : -1;
            passed += argument.mode().isInput() || routine.isProcedure() ? 1 : 0;
            if (argument.mode().isOutput()) {
                results.add(parameters[i]);
            }
        }
        Holder result = frame.define(heading.result(), resultType);
        if (results.isEmpty()) {
            results.add(result);
        }
        this.representations = results.stream()
                .map(holder -> holder.type().type().representation())
                .toList();
        this.row = new Batch(new Vector[results.size()]);
        row.setSize(1);
    }

    /// The output parameters, or else the one variable that takes the value to return.
    public List<Holder> results() {
        return results;
    }

    /// Begins a call.
    ///
    /// @param types those of the arguments
    public void receive(List<SqlType> types, Vector[] arguments, int argumentRow) {
        results.getFirst().clear();
        for (int i = 0; i < parameters.length; i++) {
            if (sources[i] < 0) {
                parameters[i].clear();
            } else {
                parameters[i].assign(types.get(sources[i]), arguments[sources[i]], argumentRow);
            }
        }
    }

    /// Adds the values of the [#results] to the rows that the call returns.
    public void returnRow() {
        store().append(values(), 0);
    }

    /// A copy of the values of the [#results], as one row.
    public BatchSource currentRow() {
        Batch copy = Batch.of(representations);
        copy.append(values(), 0);
        Iterator<Batch> rest = List.of(copy).iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }

    private Batch values() {
        for (int i = 0; i < results.size(); i++) {
            row.setColumn(i, results.get(i).value());
        }
        return row;
    }

    /// Adds rows whose columns are exactly those of the [#results].
    public void returnRows(Batch batch) {
        store().append(batch);
    }

    /// The rows that have been returned since this was last called.
    public BatchSource takeRows() {
        BatchStore taken = rows;
        rows = null;
        if (taken == null) {
            return () -> null;
        }
        BatchSource reader = taken.read();
        return new BatchSource() {
            @Override
            public @Nullable Batch next() {
                return reader.next();
            }

            @Override
            public void close() {
                taken.close();
            }
        };
    }

    private BatchStore store() {
        if (rows == null) {
            rows = new BatchStore(representations, frame.stack().host().newWorkspace());
        }
        return rows;
    }
}
