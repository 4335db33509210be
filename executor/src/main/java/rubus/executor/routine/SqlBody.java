package rubus.executor.routine;

import static rubus.storage.error.SqlState.INVALID_FUNCTION_DEFINITION;

import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Routines;
import rubus.catalog.schema.Namespace;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.NamedObject;
import rubus.executor.analysis.RoutineExpressions;
import rubus.executor.analysis.RoutineVariables;
import rubus.executor.analysis.typing.RoutineTypes;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Variable;
import rubus.executor.routine.frame.Bindings;
import rubus.executor.routine.frame.CallStack;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.EmbeddedStatement;
import rubus.executor.routine.frame.Exchange;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Heading;
import rubus.executor.routine.frame.Holder;
import rubus.executor.routine.frame.RecordCell;
import rubus.executor.routine.frame.RowReceiver;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.session.Instance;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.Plannable;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// A body in SQL: statements, of which the last gives the result.
record SqlBody(Heading heading, List<Sql> statements) implements Body {
    static SqlBody parse(Routine routine) {
        Heading heading = Heading.of(routine);
        return new SqlBody(
                heading,
                Sql.statements(
                        routine.hasStandardBody() ? asStatements(routine.body()) : routine.body(), heading.symbols()));
    }

    @Override
    public Instance instantiate(Routine routine, @Nullable TriggerSite site, CallStack stack) {
        Frame frame = new Frame(routine, RoutineVariables.Conflicts.USE_COLUMN, stack);
        Exchange exchange = new Exchange(heading, routine.result(), frame);
        return new Instance(frame, exchange, new Code(statements, frame, exchange), null);
    }

    @Override
    public void validate(Routine routine, CallStack stack) {
        if (routine.arguments().stream().map(Routine.Argument::type).anyMatch(RoutineTypes::isPolymorphic)) {
            return;
        }
        Code code = (Code) instantiate(routine, null, stack).code();
        try {
            List<SqlType> columns = null;
            for (Sql statement : statements) {
                if (routine.hasStandardBody() && !(statement.tree() instanceof Plannable)) {
                    throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            statement.keyword() + " is not yet supported in unquoted SQL function body");
                }
                AnalyzedStatement analyzed = statement.tree() instanceof Plannable tree
                        ? Analyzer.analyze(
                                tree,
                                List.of(),
                                false,
                                new Bindings(statement.symbols(), code.frame),
                                code.frame.context())
                        : null;
                columns = analyzed == null || !analyzed.returnsRows()
                        ? null
                        : analyzed.columns().stream()
                                .map(AnalyzedStatement.ResultColumn::type)
                                .toList();
            }
            if (routine.result() != Types.VOID) {
                code.takesWholeValue(columns);
            }
        } catch (SqlException e) {
            throw e.fields().containsKey(ErrorField.POSITION)
                    ? e
                    : e.inContext("SQL function \"" + routine.name() + "\"");
        }
    }

    Routines.BoundBody bind(Routine routine, CallStack stack) {
        Frame frame = instantiate(routine, null, stack).frame();
        TreeMap<Integer, NamedObject> byPosition = new TreeMap<>();
        for (Sql statement : statements) {
            Analyzer.objectsNamedIn(
                            (Plannable) statement.tree(), new Bindings(statement.symbols(), frame), frame.context())
                    .forEach(named -> byPosition.put(named.name().position(), named));
        }
        StringBuilder text = new StringBuilder(routine.body());
        byPosition.reversed().forEach((position, named) -> {
            if (named.name().schema() == null && !named.schema().equals(Namespace.CATALOG)) {
                text.insert(
                        text.offsetByCodePoints(0, position - 1),
                        Keywords.quoteIdentifier(named.schema().name()) + ".");
            }
        });
        return new Routines.BoundBody(
                text.toString(),
                byPosition.values().stream().map(NamedObject::object).toList());
    }

    /// Every character keeps its place, for the sake of errors.
    private static String asStatements(String body) {
        TokenCursor cursor = TokenCursor.ofProgram(Bytes.of(body));
        if (cursor.accept("return")) {
            return "SELECT" + body.substring("return".length());
        }
        cursor.expect("begin", "atomic");
        int opening = cursor.textSince(0).length();
        return " ".repeat(opening) + body.substring(opening, body.length() - "end".length());
    }

    private static final class Code implements Runnable {
        private final Frame frame;
        private final Exchange exchange;
        private final Routine routine;
        private final List<EmbeddedStatement> statements;
        private final RowReceiver fields;

        /// The columns that the last statement has been found to fit with, and whether its only one is the whole
        /// result.
        private @Nullable List<OutputColumn> checked;

        private boolean isWholeValue;

        /// What the body comes to if it is one expression that reads no table.
        private @Nullable Computation expression;

        private int current;

        Code(List<Sql> statements, Frame frame, Exchange exchange) {
            this.frame = frame;
            this.exchange = exchange;
            this.routine = frame.routine();
            this.statements = statements.stream()
                    .map(sql -> new EmbeddedStatement(sql, frame))
                    .toList();
            this.fields = new RowReceiver(exchange.results());
            frame.setPlace(() -> "SQL function \"" + routine.name() + "\" statement " + (current + 1));
        }

        @Override
        public void run() {
            if (expression != null) {
                expression.assignTo(exchange.results().getFirst());
                return;
            }
            boolean returns = routine.result() != Types.VOID;
            if (returns && statements.isEmpty()) {
                takesWholeValue(null);
            }
            exchange.results().stream()
                    .filter(_ -> !routine.isProcedure() && routine.outputs().isEmpty())
                    .forEach(Holder::clear);
            for (current = 0; current < statements.size(); current++) {
                EmbeddedStatement statement = statements.get(current);
                frame.read(
                        statement.sql(),
                        statement::execute,
                        returns && current == statements.size() - 1 ? this::deliver : Result::drain);
            }
            current = 0;
            if (isWholeValue
                    && statements.size() == 1
                    && !routine.returnsSet()
                    && Computation.loneExpression(statements.getFirst().plan().statement()) != null) {
                expression = new Computation(statements.getFirst().sql(), frame);
            }
        }

        /// Returns the number of rows taken.
        private long deliver(Result result) {
            List<OutputColumn> columns = result.columns();
            if (columns == null || !OutputColumn.lookAlike(columns, checked)) {
                isWholeValue = takesWholeValue(
                        columns == null
                                ? null
                                : columns.stream().map(OutputColumn::type).toList());
                checked = columns;
            }
            long count = 0;
            for (Batch rows = result.next(); rows != null; rows = result.next()) {
                for (int row = 0; row < rows.size(); row++, count++) {
                    store(Objects.requireNonNull(columns), rows, row);
                    if (!routine.returnsSet()) {
                        return 1;
                    }
                    exchange.returnRow();
                }
            }
            exchange.results().forEach(Holder::clear);
            return count;
        }

        private void store(List<OutputColumn> columns, Batch rows, int row) {
            if (isWholeValue) {
                exchange.results().getFirst().assign(columns.getFirst().type(), rows.column(0), row);
            } else {
                fields.store(columns, rows, row);
            }
        }

        /// Checks the columns of the last statement, and tells whether its only one is the result rather than a field
        /// of it.
        ///
        /// @param columns null if it returns no rows
        boolean takesWholeValue(@Nullable List<SqlType> columns) {
            if (columns == null) {
                throw mismatch("Function's final statement must be SELECT or INSERT/UPDATE/DELETE RETURNING.");
            }
            List<SqlType> expected =
                    exchange.results().stream().map(Holder::type).toList();
            if (expected.size() == 1 && !routine.isProcedure()) {
                if (!(exchange.results().getFirst() instanceof RecordCell record)) {
                    if (columns.size() != 1 || !fits(columns.getFirst(), expected.getFirst())) {
                        throw mismatch(
                                columns.size() != 1
                                        ? "Final statement must return exactly one column."
                                        : "Actual return type is "
                                                + columns.getFirst().type() + ".");
                    }
                    return true;
                }
                if (columns.size() == 1
                        && columns.getFirst().type() instanceof RecordType
                        && (!record.isFixed() || fits(columns.getFirst(), record.type()))) {
                    return true;
                }
                expected = record.isFixed()
                        ? record.requireShape().fields().stream()
                                .map(RowField::type)
                                .toList()
                        : columns;
            }
            for (int i = 0; i < Math.min(columns.size(), expected.size()); i++) {
                if (!fits(columns.get(i), expected.get(i))) {
                    throw mismatch("Final statement returns %s instead of %s at column %d."
                            .formatted(columns.get(i).type(), expected.get(i).type(), i + 1));
                }
            }
            if (columns.size() != expected.size()) {
                throw mismatch("Final statement returns too " + (columns.size() < expected.size() ? "few" : "many")
                        + " columns.");
            }
            return false;
        }

        private boolean fits(SqlType actual, SqlType expected) {
            return RoutineExpressions.assigned(new Variable.Computed("", actual), expected, frame.context()) != null;
        }

        private SqlException mismatch(String detail) {
            return new SqlException(
                            INVALID_FUNCTION_DEFINITION,
                            "return type mismatch in function declared to return " + routine.result())
                    .detail(detail);
        }
    }
}
