package rubus.executor.routine.syntax;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.executor.syntax.tree.PortalCommand.Direction;
import rubus.storage.error.SqlException;

/// Parses OPEN, FETCH and MOVE, and the queries that loops and RETURN QUERY read.
record CursorParser(BodyReader reader, TokenCursor cursor) {
    private record Movement(
            Direction direction, long count, @Nullable Sql amount, boolean manyRows) {}

    static @Nullable Boolean scroll(TokenCursor cursor) {
        if (cursor.acceptPhrase("no", "scroll")) {
            return false;
        }
        return cursor.accept("scroll") ? Boolean.TRUE : null;
    }

    /// A statement, or EXECUTE with its arguments, that ends before `end`.
    Instruction.Rows rows(String end) {
        if (!cursor.accept("execute")) {
            return new Instruction.Rows.Written(reader.statement(end));
        }
        Sql text = reader.expression("using", end);
        return new Instruction.Rows.Dynamic(
                text, cursor.accept("using") ? cursor.list(() -> reader.expression(",", end)) : List.of());
    }

    Instruction.Open open() {
        Symbol variable = reader.variable();
        Symbol.BoundCursor bound = variable.cursor();
        if (bound != null) {
            return openBound(variable, bound);
        }
        Boolean scroll = scroll(cursor);
        if (!cursor.accept("for")) {
            throw cursor.peek().error("syntax error, expected \"FOR\"");
        }
        return new Instruction.Open(variable, rows(";"), scroll);
    }

    Instruction.Open openBound(Symbol variable, Symbol.BoundCursor bound) {
        String subject = "cursor \"" + variable.name() + "\"";
        List<String> names = bound.parameters().stream().map(Symbol::name).toList();
        if (cursor.at("(") == names.isEmpty()) {
            throw reader.error(subject + (names.isEmpty() ? " has no arguments" : " has arguments"));
        }
        Map<Integer, Sql> arguments = new TreeMap<>();
        cursor.accept("(");
        for (int i = 0; i < names.size(); i++) {
            boolean named = cursor.peek(1).is(":=") || cursor.peek(1).is("=>");
            int place = named ? names.indexOf(cursor.peek().text()) : i;
            if (place < 0) {
                throw reader.error(
                        subject + " has no argument named \"" + cursor.peek().text() + "\"");
            }
            if (arguments.containsKey(place)) {
                throw reader.error(
                        "value for parameter \"" + names.get(place) + "\" of " + subject + " specified more than once");
            }
            cursor.reset(cursor.mark() + (named ? 2 : 0));
            arguments.put(place, reader.expression(",", ")"));
            if (cursor.at(")") != (i == names.size() - 1)) {
                throw reader.error((cursor.at(")") ? "not enough" : "too many") + " arguments for " + subject);
            }
            cursor.next();
        }
        return new Instruction.Open(
                variable, new Instruction.Rows.Bound(bound, List.copyOf(arguments.values())), bound.scroll());
    }

    Instruction fetch(boolean move) {
        int position = cursor.position();
        Movement movement = movement();
        cursor.acceptAny("from", "in");
        Symbol variable = reader.variable();
        if (!move) {
            cursor.expect("into");
            if (movement.manyRows) {
                throw new SqlException(FEATURE_NOT_SUPPORTED, "FETCH statement cannot return multiple rows")
                        .at(position);
            }
        }
        return new Instruction.Fetch(
                variable,
                movement.direction,
                movement.count,
                movement.amount,
                move ? List.of() : reader.destinations());
    }

    private Movement movement() {
        int start = cursor.mark();
        boolean atCursor = reader.acceptVariable() != null && (cursor.at("into") || cursor.at(";"));
        cursor.reset(start);
        if (atCursor || cursor.at("from") || cursor.at("in")) {
            return new Movement(Direction.FORWARD, 1, null, false);
        }
        return switch (cursor.next().key()) {
            case "next" -> new Movement(Direction.FORWARD, 1, null, false);
            case "prior" -> new Movement(Direction.BACKWARD, 1, null, false);
            case "first" -> new Movement(Direction.ABSOLUTE, 1, null, false);
            case "last" -> new Movement(Direction.ABSOLUTE, -1, null, false);
            case "absolute" -> new Movement(Direction.ABSOLUTE, 0, reader.expression("in", "from"), false);
            case "relative" -> new Movement(Direction.RELATIVE, 0, reader.expression("in", "from"), false);
            case "forward" -> counted(Direction.FORWARD);
            case "backward" -> counted(Direction.BACKWARD);
            default -> {
                cursor.reset(start);
                yield counted(Direction.FORWARD);
            }
        };
    }

    private Movement counted(Direction direction) {
        if (cursor.at("from") || cursor.at("in")) {
            return new Movement(direction, 1, null, false);
        }
        return cursor.accept("all")
                ? new Movement(direction, PortalCommand.Fetch.ALL, null, true)
                : new Movement(direction, 0, reader.expression("in", "from"), true);
    }
}
