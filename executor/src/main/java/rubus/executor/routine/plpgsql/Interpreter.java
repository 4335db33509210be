package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.CASE_NOT_FOUND;
import static rubus.storage.error.SqlState.FUNCTION_EXECUTED_NO_RETURN_STATEMENT;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.type.RowField;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.frame.Cell;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.Exchange;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Place;
import rubus.executor.routine.frame.Places;
import rubus.executor.routine.frame.RecordCell;
import rubus.executor.routine.frame.RowReceiver;
import rubus.executor.routine.syntax.Destination;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Instruction.Line;
import rubus.executor.routine.syntax.Program;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.routine.syntax.Symbol;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Vector;

/// A program, compiled for one frame.
public final class Interpreter implements Runnable {
    /// The name of the variable that says whether the last statement met any row.
    public static final String FOUND = "found";

    private static final int AT_END = -1;

    /// A point of the program, as the context of an error names it.
    private record Point(int line, String activity) {}

    final Frame frame;
    final Exchange exchange;
    final Cell found;
    final Program program;

    /// What `ROW_COUNT` gives.
    long rowCount;

    /// The error that the running handler is for.
    @Nullable
    SqlException handled;

    private final List<Point> points = new ArrayList<>();
    private final Step body;

    /// An index into `points`. Storing a number for each statement costs less than storing a reference.
    private int point = AT_END;

    /// Compiles a program. The frame has the variables of its heading, among them `found`.
    ///
    /// @param title what the context of an error calls the routine
    public Interpreter(Program program, Symbol found, Frame frame, Exchange exchange, String title) {
        this.program = program;
        this.frame = frame;
        this.exchange = exchange;
        this.found = (Cell) frame.define(found, Types.BOOL);
        frame.setPlace(() -> "PL/pgSQL function " + title
                + (point == AT_END ? "" : " line " + points.get(point).line + " " + points.get(point).activity));
        this.body = sequence(List.of(program.block()));
    }

    /// What a routine's heading allows RETURN to say.
    public static Program.Result resultOf(Routine routine) {
        boolean hasOutputs = !routine.outputs().isEmpty();
        if (routine.isProcedure() && !routine.isAnonymous()) {
            return Program.Result.PROCEDURE;
        }
        if (routine.returnsSet()) {
            return hasOutputs ? Program.Result.SET_OF_OUT_PARAMETERS : Program.Result.SET;
        }
        if (hasOutputs) {
            return Program.Result.OUT_PARAMETERS;
        }
        return routine.result() == Types.VOID ? Program.Result.VOID : Program.Result.VALUE;
    }

    @Override
    public void run() {
        setFound(false);
        rowCount = 0;
        handled = null;
        boolean returned = body.run() != null;
        point = AT_END;
        if (!returned && resultOf(frame.routine()) == Program.Result.VALUE) {
            String routine = frame.routine().result() == Types.TRIGGER ? "trigger procedure" : "function";
            throw new SqlException(
                    FUNCTION_EXECUTED_NO_RETURN_STATEMENT, "control reached end of " + routine + " without RETURN");
        }
    }

    void setFound(boolean anyRow) {
        found.set(anyRow ? 1 : 0);
    }

    Computation computation(Sql expression) {
        return new Computation(expression, frame);
    }

    @Nullable
    Computation optional(@Nullable Sql expression) {
        return expression == null ? null : computation(expression);
    }

    RowReceiver receiver(List<Destination> destinations) {
        return new RowReceiver(
                destinations.stream().map(each -> Places.of(each, frame)).toList());
    }

    /// Numbers a point of the program, for [#reach].
    int point(int line, String activity) {
        points.add(new Point(line, activity));
        return points.size() - 1;
    }

    void reach(int reached) {
        point = reached;
    }

    /// When its steps are done, the program is again at the statement that holds them.
    Step sequence(List<Line> lines) {
        int[] numbers = lines.stream()
                .mapToInt(line -> point(line.number(), "at " + line.kind()))
                .toArray();
        Step[] steps = lines.stream().map(line -> compile(line.instruction())).toArray(Step[]::new);
        return () -> {
            int enclosing = point;
            Instruction transfer = null;
            for (int i = 0; i < steps.length && transfer == null; i++) {
                point = numbers[i];
                transfer = steps[i].run();
            }
            point = enclosing;
            return transfer;
        };
    }

    private Step compile(Instruction instruction) {
        return switch (instruction) {
            case Instruction.Block block -> new Blocks(this).block(block);
            case Instruction.Assign assign ->
                assignment(Places.of(assign.destination(), frame), computation(assign.value()));
            case Instruction.Choice choice -> choice(choice);
            case Instruction.Loop loop -> new Loops(this).loop(loop);
            case Instruction.ForRange loop -> new Loops(this).range(loop);
            case Instruction.ForRows loop -> new Loops(this).rows(loop);
            case Instruction.ForCursor loop -> new Loops(this).cursor(loop);
            case Instruction.ForEach loop -> new Loops(this).elements(loop);
            case Instruction.Jump jump -> jump(jump, optional(jump.condition()));
            case Instruction.Return exit -> new Returns(this).value(exit);
            case Instruction.ReturnNext next -> new Returns(this).next(next);
            case Instruction.ReturnQuery query -> new Returns(this).query(query);
            case Instruction.Raise raise -> new Reports(this).raise(raise);
            case Instruction.Rethrow _ -> new Reports(this).rethrow();
            case Instruction.Assert assertion -> new Reports(this).assertion(assertion);
            case Instruction.Diagnose diagnose -> new Reports(this).diagnose(diagnose);
            case Instruction.Run run -> new Statements(this).run(run);
            case Instruction.Perform perform -> new Statements(this).perform(perform);
            case Instruction.Call call -> new Statements(this).call(call);
            case Instruction.Open open -> new Cursors(this).open(open, false);
            case Instruction.Fetch fetch -> new Cursors(this).fetch(fetch);
            case Instruction.Close close -> Step.of(() -> new Cursors(this).close(close.cursor()));
            case Instruction.EndTransaction(boolean commit, boolean chain) ->
                Step.of(() -> frame.stack().endTransaction(commit, chain));
            case Instruction.Nothing _ -> () -> null;
        };
    }

    private static Step assignment(Place place, Computation value) {
        return () -> {
            value.assignTo(place);
            return null;
        };
    }

    private static Step jump(Instruction.Jump jump, @Nullable Computation condition) {
        return () -> condition == null || condition.holds() ? jump : null;
    }

    private Step choice(Instruction.Choice choice) {
        Runnable subject = choice.subject() == null ? () -> {} : subject(choice.subject());
        Computation[] conditions = choice.branches().stream()
                .map(branch -> computation(branch.condition()))
                .toArray(Computation[]::new);
        Step[] bodies = choice.branches().stream()
                .map(branch -> sequence(branch.body()))
                .toArray(Step[]::new);
        Step otherwise = choice.otherwise() != null
                ? sequence(choice.otherwise())
                : () -> {
                    throw new SqlException(CASE_NOT_FOUND, "case not found")
                            .hint("CASE statement is missing ELSE part.");
                };
        return () -> {
            subject.run();
            for (int i = 0; i < conditions.length; i++) {
                if (conditions[i].holds()) {
                    return bodies[i].run();
                }
            }
            return otherwise.run();
        };
    }

    private Runnable subject(Instruction.Subject subject) {
        RecordCell record = (RecordCell) frame.define(subject.record(), Types.RECORD);
        Computation value = computation(subject.value());
        return () -> {
            Vector result = value.evaluate();
            RecordCell.Shape shape = record.shape();
            if (shape == null || !shape.cell(0).type().equals(value.type())) {
                shape = record.shapeFor(List.of(new RowField(Instruction.Subject.FIELD, value.type())));
            }
            shape.cell(0).set(result, 0);
            record.become(shape);
        };
    }
}
