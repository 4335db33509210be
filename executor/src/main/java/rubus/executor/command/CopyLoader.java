package rubus.executor.command;

import static rubus.storage.error.SqlState.INVALID_COLUMN_REFERENCE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.io.InputStream;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.system.Access;
import rubus.executor.analysis.Analyzer;
import rubus.executor.copy.CopyColumn;
import rubus.executor.copy.CopyOptions;
import rubus.executor.copy.CopyReader;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.operator.AfterRows;
import rubus.executor.operator.RowLoader;
import rubus.executor.operator.StatementTriggers;
import rubus.executor.operator.TableLoader;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Progress;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The work of COPY FROM: it completes the rows that are read with defaults, filters them and stores them.
final class CopyLoader {
    private final TableDescriptor table;
    private final List<ColumnDescriptor> copied;
    private final CopyOptions options;
    private final FunctionContext context;
    private final AfterRows afterRows;
    private final RowLoader loader;
    /// For each column of the table, its values for a batch that has been read.
    private final Evaluator[] values;

    private final @Nullable Evaluator condition;
    private final Batch completed;
    private final Batch gathered;
    private final Selection all = new Selection();
    private final Selection passed = new Selection();

    CopyLoader(
            TableDescriptor table,
            List<ColumnDescriptor> copied,
            @Nullable ValueExpression where,
            CopyOptions options,
            FunctionContext context) {
        this.table = table;
        this.copied = copied;
        this.options = options;
        this.context = context;
        if (options.freeze()) {
            checkFreeze();
        }
        afterRows = new AfterRows(context);
        loader = options.freeze()
                ? TableLoader.freezing(table, afterRows, context)
                : RowLoader.of(table, afterRows, context);
        values = table.columns().stream().map(this::source).toArray(Evaluator[]::new);
        condition = where == null ? null : compile(where);
        completed = new Batch(new Vector[values.length]);
        gathered = Batch.of(table.columns().stream()
                .map(column -> column.type().type().representation())
                .toList());
    }

    /// Returns the number of rows stored.
    long load(InputStream stream) {
        List<CopyColumn> columns = copied.stream()
                .map(column -> new CopyColumn(column.name(), column.type()))
                .toList();
        CopyReader reader = new CopyReader(stream, table.name(), columns, options, context);
        long count = 0;
        try (Snapshot snapshot = context.transaction().statementSnapshot();
                Progress progress =
                        new Progress(context.transaction(), Progress.Work.COPY, table.oid(), 0, "COPY FROM")) {
            context.transaction().setActiveSnapshot(snapshot);
            StatementTriggers triggers =
                    new StatementTriggers(table, TriggerDescriptor.Event.INSERT, new BitSet(), afterRows, context);
            triggers.open();
            for (Batch read = reader.next(); read != null; read = reader.next()) {
                context.cancellation().check();
                progress.addRows(store(filter(complete(read)), reader));
                count = progress.rows();
            }
            triggers.finish();
            afterRows.run();
        } finally {
            afterRows.discard();
        }
        return count;
    }

    /// Frozen rows are visible at once, which is harmless only if nobody else can see the files, and a rollback takes
    /// the files away.
    private void checkFreeze() {
        if (table.isPartitioned()) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "cannot perform COPY FREEZE on a partitioned table");
        }
        RelationFile file = table.storage()
                .shards(context.segment())
                .getFirst()
                .table()
                .spec()
                .file();
        if (!context.transaction().createdInCurrentSubtransaction(file)) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot perform COPY FREEZE because the table was not created or truncated in the current"
                            + " subtransaction");
        }
    }

    private Evaluator source(ColumnDescriptor column) {
        int position = copied.indexOf(column);
        if (position >= 0) {
            return (read, _) -> read.column(position);
        }
        return ExpressionCompiler.standalone(Analyzer.defaultValue(column, context), context);
    }

    private Evaluator compile(ValueExpression where) {
        TableReference reference = TableReference.of(table);
        List<Variable> layout = reference.columns();
        Expression test = Analyzer.copyCondition(where, reference, context);
        for (ColumnDescriptor column : table.liveColumns()) {
            if (column.isGenerated() && Expressions.variables(test).contains(reference.column(column.index()))) {
                throw new SqlException(
                                INVALID_COLUMN_REFERENCE,
                                "generated columns are not supported in COPY FROM WHERE conditions")
                        .detail("Column \"" + column.name() + "\" is a generated column.");
            }
        }
        if (!layout.containsAll(Expressions.variables(test))) {
            throw SqlException.notSupported("a system column in a COPY FROM WHERE condition");
        }
        List<Integer> read = Expressions.variables(test).stream()
                .map(variable -> layout.indexOf(variable) + 1)
                .toList();
        if (!read.isEmpty()) {
            Access.of(context).require(context.roleOid(), table.relation(), Privilege.SELECT, read);
        }
        return new ExpressionCompiler(layout, Scope.withoutSubqueries(context, List.of())).compile(test);
    }

    private Batch complete(Batch read) {
        all.selectFirst(read.size());
        for (int column = 0; column < values.length; column++) {
            completed.setColumn(column, values[column].evaluate(read, all));
        }
        completed.setSize(read.size());
        return completed;
    }

    private Batch filter(Batch rows) {
        if (condition == null) {
            passed.selectFirst(rows.size());
            return rows;
        }
        condition.select(rows, all, passed);
        gathered.gather(rows, passed.rows(), passed.size());
        for (int column = 0; column < values.length; column++) {
            rows.setColumn(column, gathered.column(column));
        }
        rows.setSize(passed.size());
        return rows;
    }

    private int store(Batch rows, CopyReader reader) {
        try {
            return loader.load(rows, null);
        } catch (SqlException e) {
            int row = loader.refusedRow();
            throw row < 0 ? e : reader.blame(e, passed.row(row), e.state() != UNIQUE_VIOLATION);
        }
    }
}
