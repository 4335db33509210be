package rubus.executor.operator;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.ReferenceQueries;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.plan.Planner;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Runs the statements on the child of a foreign key, while the catalog stays as it is. A key is a list of constants.
///
/// A statement about several keys is planned for them. One about a single key takes it as parameters, and is kept.
final class ChildStatements {
    private static final Vector[] NO_PARAMETERS = {};

    private enum Purpose {
        FIND,
        FIND_AND_LOCK,
        FIND_PARTLY_NULL,
        FIND_ORPHAN,
        ON_UPDATE,
        ON_DELETE
    }

    private record Shape(Purpose purpose, List<SqlType> types) {}

    private record Prepared(AnalyzedStatement statement, Execution execution) {}

    private final ForeignKey key;
    private final TableDescriptor child;
    private final TableDescriptor parent;
    private final AfterRows afterRows;
    private final FunctionContext context;
    private final Map<Shape, Prepared> forOneKey = new HashMap<>();

    /// @param afterRows takes the work that follows from the changes
    ChildStatements(
            ForeignKey key,
            TableDescriptor child,
            TableDescriptor parent,
            AfterRows afterRows,
            FunctionContext context) {
        this.key = key;
        this.child = child;
        this.parent = parent;
        this.afterRows = afterRows;
        this.context = context;
    }

    /// Fails if the latest snapshot sees a child with one of the keys.
    ///
    /// @param error is given that key
    void refuseAny(List<List<Expression>> keys, Function<Batch, SqlException> error) {
        throwIfFound(keys.isEmpty() ? null : query(Purpose.FIND, keys, error));
    }

    /// The same, but first waits for whoever is changing such a child.
    void refuseLasting(List<List<Expression>> keys, Function<Batch, SqlException> error) {
        // Rows are locked only if there are any, since on some kinds of table that means locking them all.
        if (!keys.isEmpty() && query(Purpose.FIND, keys, error) != null) {
            throwIfFound(query(Purpose.FIND_AND_LOCK, keys, error));
        }
    }

    void refuseOrphan(Function<Batch, SqlException> error) {
        throwIfFound(query(Purpose.FIND_ORPHAN, List.of(), error));
    }

    void refusePartlyNull(Function<Batch, SqlException> error) {
        throwIfFound(query(Purpose.FIND_PARTLY_NULL, List.of(), error));
    }

    /// Deletes or updates the children of some keys, as their table's owner.
    void change(boolean isUpdate, List<List<Expression>> keys) {
        Prepared prepared = prepare(isUpdate ? Purpose.ON_UPDATE : Purpose.ON_DELETE, keys);
        try (Snapshot snapshot = prepared.statement.takeSnapshot(context.transaction());
                Execution execution = prepared.execution) {
            execution.start(snapshot, parameters(keys));
            context.runAs(child.relation().owner(), execution::next);
        }
        context.transaction().advanceCommand();
    }

    private @Nullable SqlException query(
            Purpose purpose, List<List<Expression>> keys, Function<Batch, SqlException> error) {
        Prepared prepared = prepare(purpose, keys);
        if (purpose == Purpose.FIND_AND_LOCK) {
            prepared.statement.takeSnapshot(context.transaction()).close();
        }
        try (Snapshot snapshot = context.transaction().latestSnapshot();
                Execution execution = prepared.execution) {
            execution.start(snapshot, parameters(keys));
            Batch found = execution.next();
            return found == null ? null : error.apply(found);
        }
    }

    private Prepared prepare(Purpose purpose, List<List<Expression>> keys) {
        if (keys.size() != 1) {
            return plan(purpose, keys, List.of());
        }
        List<SqlType> types = keys.getFirst().stream().map(Expression::type).toList();
        Prepared prepared = forOneKey.computeIfAbsent(
                new Shape(purpose, types),
                _ -> plan(
                        purpose,
                        List.of(IntStream.range(0, types.size())
                                .<Expression>mapToObj(i -> new Expression.Parameter(i, types.get(i)))
                                .toList()),
                        types));
        prepared.statement
                .locks()
                .forEach(lock -> context.transaction().lock(lock.table().lockTag(), lock.mode()));
        return prepared;
    }

    private Prepared plan(Purpose purpose, List<List<Expression>> keys, List<SqlType> parameterTypes) {
        if (context.segment() != FunctionContext.COORDINATOR && context.engine().segmentCount() > 1) {
            throw SqlException.notSupported("searching for the children of a key from one of several segments")
                    .hint("Connect to the coordinator.");
        }
        ReferenceQueries queries = new ReferenceQueries(key, child, parent, parameterTypes, context);
        AnalyzedStatement statement = switch (purpose) {
            case FIND, FIND_AND_LOCK -> queries.find(keys, purpose == Purpose.FIND_AND_LOCK);
            case FIND_ORPHAN -> queries.findOrphan();
            case FIND_PARTLY_NULL -> queries.findPartlyNull();
            case ON_UPDATE ->
                key.onUpdate() == ForeignKey.Action.CASCADE
                        ? queries.follow(keys)
                        : queries.reset(keys, key.child().columns(), key.onUpdate());
            case ON_DELETE ->
                key.onDelete() == ForeignKey.Action.CASCADE
                        ? queries.delete(keys)
                        : queries.reset(
                                keys,
                                key.resetColumns().isEmpty() ? key.child().columns() : key.resetColumns(),
                                key.onDelete());
        };
        return new Prepared(
                statement, Execution.following(Planner.plan(statement, NO_PARAMETERS, context), context, afterRows));
    }

    private static Vector[] parameters(List<List<Expression>> keys) {
        return keys.size() == 1 ? values(keys.getFirst()) : NO_PARAMETERS;
    }

    static Vector[] values(List<Expression> key) {
        return key.stream().map(value -> ((Expression.Constant) value).value()).toArray(Vector[]::new);
    }

    private static void throwIfFound(@Nullable SqlException failure) {
        if (failure != null) {
            throw failure;
        }
    }
}
