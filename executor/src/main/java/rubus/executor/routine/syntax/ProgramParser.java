package rubus.executor.routine.syntax;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;
import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import rubus.executor.analysis.RoutineVariables;
import rubus.executor.routine.syntax.Instruction.Branch;
import rubus.executor.routine.syntax.Instruction.Label;
import rubus.executor.routine.syntax.Instruction.Line;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.storage.error.SqlException;

/// Parses a body in PL/pgSQL: its blocks, its control structures and its assignments.
public final class ProgramParser {
    private static final int MAX_NESTING = 1000;
    private static final Set<String> BODY_ENDS = Set.of("end", "else", "elsif", "elseif", "when", "exception");

    private final BodyReader reader;
    private final TokenCursor cursor;
    private final CursorParser cursors;
    private final ReportParser reports;
    private final Program.Result result;

    /// The blocks and loops around the cursor, innermost first.
    private final Deque<Label> labels = new ArrayDeque<>();

    private int nesting;

    private ProgramParser(BodyReader reader, Program.Result result) {
        this.reader = reader;
        this.cursor = reader.cursor;
        this.cursors = new CursorParser(reader, cursor);
        this.reports = new ReportParser(reader, cursor);
        this.result = result;
    }

    /// Parses a body that sees `symbols` from outside: the routine's parameters and the like.
    public static Program parse(String body, Symbols symbols, Program.Result result) {
        return new ProgramParser(new BodyReader(body, symbols), result).program();
    }

    private Program program() {
        RoutineVariables.Conflicts conflicts = RoutineVariables.Conflicts.ERROR;
        boolean printsParameters = false;
        while (cursor.accept("#")) {
            if (cursor.expectAny("variable_conflict", "print_strict_params").equals("variable_conflict")) {
                conflicts = RoutineVariables.Conflicts.valueOf(
                        cursor.expectAny("error", "use_variable", "use_column").toUpperCase(Locale.ROOT));
            } else {
                printsParameters = cursor.expectAny("on", "off").equals("on");
            }
        }
        Line block = block(label());
        cursor.accept(";");
        cursor.expectEnd();
        return new Program(block, conflicts, printsParameters);
    }

    private String label() {
        if (!cursor.accept("<<")) {
            return "";
        }
        String name = cursor.label();
        cursor.expect(">>");
        return name;
    }

    private Line block(String name) {
        return within(name, false, label -> {
            List<Declaration> declarations = new DeclarationParser(reader).declarations();
            int line = reader.line();
            cursor.expect("begin");
            List<Line> body = body();
            Instruction.Exceptions exceptions = cursor.accept("exception") ? exceptions() : null;
            cursor.expect("end");
            return new Line(line, "statement block", new Instruction.Block(label, declarations, body, exceptions));
        });
    }

    /// Parses a block or loop, whose variables end with it, and the label that may follow its END.
    private Line within(String name, boolean isLoop, java.util.function.Function<Label, Line> content) {
        Symbols outside = reader.symbols;
        reader.symbols = outside.inBlock(name);
        labels.push(new Label(name, isLoop));
        Line line = content.apply(labels.element());
        labels.pop();
        reader.symbols = outside;
        if (cursor.peek().isLabel() && !cursor.peek().text().equals(name)) {
            String problem =
                    name.isEmpty() ? "specified for unlabeled block" : "differs from block's label \"" + name + "\"";
            throw reader.error("end label \"" + cursor.peek().text() + "\" " + problem);
        }
        if (cursor.peek().isLabel()) {
            cursor.next();
        }
        return line;
    }

    private Instruction.Exceptions exceptions() {
        Symbol state = new Symbol("sqlstate", true, null);
        Symbol message = new Symbol("sqlerrm", true, null);
        reader.symbols = reader.symbols.with(state).with(message);
        List<Instruction.Handler> handlers = new ArrayList<>();
        do {
            cursor.expect("when");
            List<String> conditions = reports.conditions();
            cursor.expect("then");
            handlers.add(new Instruction.Handler(conditions, body()));
        } while (cursor.at("when"));
        return new Instruction.Exceptions(List.copyOf(handlers), state, message);
    }

    private List<Line> body() {
        if (++nesting > MAX_NESTING) {
            throw new SqlException(STATEMENT_TOO_COMPLEX, "stack depth limit exceeded");
        }
        List<Line> lines = new ArrayList<>();
        while (!cursor.atEnd() && (atAssignment() || !BODY_ENDS.contains(cursor.key()))) {
            lines.add(statement());
            cursor.expect(";");
        }
        nesting--;
        return List.copyOf(lines);
    }

    private Line statement() {
        String label = label();
        if (!label.isEmpty() || !atAssignment()) {
            switch (cursor.key()) {
                case "declare", "begin" -> {
                    return block(label);
                }
                case "loop", "while", "for", "foreach" -> {
                    return within(label, true, this::loop);
                }
                default -> {
                    if (!label.isEmpty()) {
                        throw cursor.syntaxError();
                    }
                }
            }
        }
        int line = reader.line();
        if (atAssignment()) {
            return new Line(line, "assignment", assignment());
        }
        String keyword = cursor.key();
        Instruction instruction = instruction();
        return new Line(line, kindOf(instruction, keyword), instruction);
    }

    private Instruction instruction() {
        int start = cursor.mark();
        return switch (cursor.next().key()) {
            case "if" -> ifStatement();
            case "case" -> caseStatement();
            case "exit" -> jump(false);
            case "continue" -> jump(true);
            case "return" -> returnStatement();
            case "raise" -> reports.raise();
            case "assert" -> reports.assertion();
            case "get" -> reports.diagnostics();
            case "execute" -> new SqlStatementParser(reader).execute();
            case "open" -> cursors.open();
            case "fetch" -> cursors.fetch(false);
            case "move" -> cursors.fetch(true);
            case "close" -> new Instruction.Close(reader.variable());
            case "commit" -> new Instruction.EndTransaction(true, chain());
            case "rollback" -> new Instruction.EndTransaction(false, chain());
            case "null" -> new Instruction.Nothing();
            default -> {
                cursor.reset(start);
                yield sql();
            }
        };
    }

    private Instruction sql() {
        if (!cursor.peek().isLabel()) {
            throw cursor.syntaxError();
        }
        return switch (cursor.key()) {
            case "perform" -> new SqlStatementParser(reader).perform();
            case "call", "do" -> new Instruction.Call(reader.statement(";"));
            default -> new SqlStatementParser(reader).written();
        };
    }

    private static String kindOf(Instruction instruction, String keyword) {
        return switch (instruction) {
            case Instruction.ReturnNext _ -> "RETURN NEXT";
            case Instruction.ReturnQuery _ -> "RETURN QUERY";
            case Instruction.Diagnose diagnose -> diagnose.stacked() ? "GET STACKED DIAGNOSTICS" : "GET DIAGNOSTICS";
            case Instruction.Run run when run.rows() instanceof Instruction.Rows.Written -> "SQL statement";
            default -> keyword.toUpperCase(Locale.ROOT);
        };
    }

    private boolean atAssignment() {
        if (!reader.atName()) {
            return false;
        }
        int ahead = 1;
        while (cursor.peek(ahead).is(".") && cursor.peek(ahead + 1).isLabel()) {
            ahead += 2;
        }
        return List.of(":=", "=", "[").contains(cursor.peek(ahead).key());
    }

    private Instruction assignment() {
        Destination variable = reader.destination();
        List<Sql> subscripts = new ArrayList<>();
        while (cursor.accept("[")) {
            if (!cursor.at(":")) {
                subscripts.add(reader.expression(":", "]"));
            }
            if (!cursor.accept("]")) {
                throw cursor.notSupported("assignment to a slice of a variable");
            }
        }
        String field = cursor.accept(".") ? cursor.label() : null;
        cursor.expectAny(":=", "=");
        return new Instruction.Assign(
                new Destination(variable.name(), variable.symbols(), List.copyOf(subscripts), field),
                reader.expression(";"));
    }

    private Instruction ifStatement() {
        List<Branch> branches = new ArrayList<>();
        do {
            branches.add(branch(reader.expression("then")));
        } while (cursor.acceptAny("elsif", "elseif"));
        List<Line> otherwise = cursor.accept("else") ? body() : List.of();
        cursor.expect("end", "if");
        return new Instruction.Choice(null, List.copyOf(branches), otherwise);
    }

    private Instruction caseStatement() {
        Instruction.Subject subject =
                cursor.at("when") ? null : new Instruction.Subject(new Symbol("case"), reader.expression("when"));
        List<Branch> branches = new ArrayList<>();
        while (cursor.accept("when")) {
            branches.add(branch(subject == null ? reader.expression("then") : comparison(subject)));
        }
        List<Line> otherwise = cursor.accept("else") ? body() : null;
        cursor.expect("end", "case");
        return new Instruction.Choice(subject, List.copyOf(branches), otherwise);
    }

    private Sql comparison(Instruction.Subject subject) {
        String start = "\"" + subject.record().name() + "\"." + Instruction.Subject.FIELD + " IN (";
        int position = cursor.position() - start.length();
        String text = start + reader.textUntil("expression", "then") + ")";
        return BodyReader.parsed(position, () -> Sql.expression(text, reader.symbols.with(subject.record())));
    }

    private Branch branch(Sql condition) {
        cursor.expect("then");
        return new Branch(condition, body());
    }

    private Line loop(Label label) {
        int line = reader.line();
        if (cursor.accept("for")) {
            return forLoop(label, line);
        }
        if (cursor.accept("foreach")) {
            List<Destination> into = reader.destinations();
            int slice = cursor.accept("slice") ? cursor.integer() : 0;
            cursor.expect("in", "array");
            return new Line(
                    line,
                    "FOREACH over array",
                    new Instruction.ForEach(label, into, slice, reader.expression("loop"), loopBody()));
        }
        Sql condition = cursor.accept("while") ? reader.expression("loop") : null;
        return new Line(line, condition == null ? "LOOP" : "WHILE", new Instruction.Loop(label, condition, loopBody()));
    }

    /// What follows IN decides whether the loop declares its variable.
    private Line forLoop(Label label, int line) {
        int start = cursor.mark();
        List<List<String>> names = cursor.list(reader::dottedName);
        cursor.expect("in");
        int source = cursor.mark();
        Symbol variable = reader.acceptVariable();
        Symbol own = new Symbol(names.getFirst().getLast());
        Symbol.BoundCursor bound = variable == null ? null : variable.cursor();
        if (variable != null && bound != null) {
            requireOne(names, "cursor");
            Instruction.Open open = cursors.openBound(variable, bound);
            return new Line(line, "FOR over cursor", new Instruction.ForCursor(label, own, open, loopBody(own)));
        }
        cursor.reset(source);
        reader.textUntil("expression", "..", "loop");
        boolean counts = cursor.at("..");
        if (counts) {
            requireOne(names, "integer");
            cursor.reset(source);
            return new Line(line, "FOR with integer loop variable", range(label, own));
        }
        if (reader.symbols.matches(names.getFirst()).isEmpty()) {
            cursor.reset(start);
            throw reader.error("loop variable of loop over rows must be a record variable or list of scalar variables");
        }
        cursor.reset(start);
        List<Destination> into = reader.destinations();
        cursor.expect("in");
        String kind = cursor.at("execute") ? "FOR over EXECUTE statement" : "FOR over SELECT rows";
        return new Line(line, kind, new Instruction.ForRows(label, into, cursors.rows("loop"), loopBody()));
    }

    private static void requireOne(List<List<String>> names, String kind) {
        if (names.size() > 1) {
            throw new SqlException(SYNTAX_ERROR, kind + " FOR loop must have only one target variable");
        }
    }

    private Instruction range(Label label, Symbol counter) {
        boolean reverse = cursor.accept("reverse");
        Sql from = reader.expression("..");
        cursor.expect("..");
        Sql to = reader.expression("by", "loop");
        Sql step = cursor.accept("by") ? reader.expression("loop") : null;
        return new Instruction.ForRange(label, counter, reverse, from, to, step, loopBody(counter));
    }

    private List<Line> loopBody(Symbol variable) {
        reader.symbols = reader.symbols.with(variable);
        return loopBody();
    }

    private List<Line> loopBody() {
        cursor.expect("loop");
        List<Line> body = body();
        cursor.expect("end", "loop");
        return body;
    }

    private Instruction jump(boolean continues) {
        String name = cursor.at("when") || cursor.at(";") ? "" : cursor.peek().text();
        Label target = labels.stream()
                .filter(label -> name.isEmpty() ? label.isLoop : label.name.equals(name))
                .findFirst()
                .orElseThrow(() -> reader.error(noTarget(name, continues)));
        if (continues && !target.isLoop) {
            throw reader.error("block label \"" + name + "\" cannot be used in CONTINUE");
        }
        if (!name.isEmpty()) {
            cursor.next();
        }
        return new Instruction.Jump(target, continues, cursor.accept("when") ? reader.expression(";") : null);
    }

    private static String noTarget(String label, boolean continues) {
        if (!label.isEmpty()) {
            return "there is no label \"" + label + "\" attached to any block or loop enclosing this statement";
        }
        return continues
                ? "CONTINUE cannot be used outside a loop"
                : "EXIT cannot be used outside a loop, unless it has a label";
    }

    private Instruction returnStatement() {
        if (cursor.at("next") || cursor.at("query")) {
            return returnRows();
        }
        if (result == Program.Result.VALUE) {
            return new Instruction.Return(reader.expression(";"));
        }
        if (cursor.at(";")) {
            return new Instruction.Return(null);
        }
        String refusal = "RETURN cannot have a parameter in ";
        SqlException error = switch (result) {
            case SET, SET_OF_OUT_PARAMETERS ->
                new SqlException(DATATYPE_MISMATCH, refusal + "function returning set")
                        .hint("Use RETURN NEXT or RETURN QUERY.");
            case OUT_PARAMETERS -> new SqlException(DATATYPE_MISMATCH, refusal + "function with OUT parameters");
            case PROCEDURE -> new SqlException(SYNTAX_ERROR, refusal + "a procedure");
            case VOID, VALUE -> new SqlException(DATATYPE_MISMATCH, refusal + "function returning void");
        };
        throw error.at(cursor.position());
    }

    private Instruction returnRows() {
        if (result != Program.Result.SET && result != Program.Result.SET_OF_OUT_PARAMETERS) {
            throw new SqlException(
                            DATATYPE_MISMATCH,
                            "cannot use RETURN " + cursor.key().toUpperCase(Locale.ROOT) + " in a non-SETOF function")
                    .at(cursor.position());
        }
        if (cursor.next().is("query")) {
            return new Instruction.ReturnQuery(cursors.rows(";"));
        }
        if (result == Program.Result.SET) {
            return new Instruction.ReturnNext(reader.expression(";"));
        }
        if (!cursor.at(";")) {
            throw new SqlException(
                            DATATYPE_MISMATCH, "RETURN NEXT cannot have a parameter in function with OUT parameters")
                    .at(cursor.position());
        }
        return new Instruction.ReturnNext(null);
    }

    private boolean chain() {
        if (!cursor.accept("and")) {
            return false;
        }
        boolean chains = !cursor.accept("no");
        cursor.expect("chain");
        return chains;
    }
}
