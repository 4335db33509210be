package rubus.executor.routine.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import rubus.executor.syntax.lexer.TokenCursor;

/// Parses the statements that run SQL, and takes PL/pgSQL's INTO out of them.
final class SqlStatementParser {
    /// An INTO after one of these words is SQL's own.
    private static final Set<String> OWN_INTO = Set.of("insert", "merge");

    private final BodyReader reader;
    private final TokenCursor cursor;
    private List<Destination> into = List.of();
    private boolean strict;

    SqlStatementParser(BodyReader reader) {
        this.reader = reader;
        this.cursor = reader.cursor;
    }

    /// INTO is replaced by spaces, so that errors still point at the right character.
    Instruction written() {
        int start = cursor.mark();
        int position = cursor.position();
        int intoStart = 0;
        int intoEnd = 0;
        String previous = "";
        for (int depth = 0; depth > 0 || !cursor.at(";"); ) {
            if (cursor.atEnd()) {
                throw cursor.peek().error("unexpected end of function definition");
            }
            if (cursor.at("into") && !OWN_INTO.contains(previous)) {
                intoStart = cursor.position() - position;
                into();
                intoEnd = cursor.position() - position;
            } else {
                previous = cursor.next().key();
                depth += BodyReader.nesting(previous);
            }
        }
        int[] characters = cursor.textSince(start).codePoints().toArray();
        Arrays.fill(characters, intoStart, Math.min(intoEnd, characters.length), ' ');
        String text = new String(characters, 0, characters.length).stripTrailing();
        if (text.isEmpty()) {
            throw cursor.peek().error("missing SQL statement");
        }
        return new Instruction.Run(new Instruction.Rows.Written(reader.statement(text, position)), into, strict);
    }

    Instruction execute() {
        Sql text = reader.expression("into", "using", ";");
        List<Sql> arguments = List.of();
        while (cursor.at("into") || (arguments.isEmpty() && cursor.at("using"))) {
            if (cursor.accept("using")) {
                arguments = cursor.list(() -> reader.expression(",", "into", ";"));
            } else {
                into();
            }
        }
        return new Instruction.Run(new Instruction.Rows.Dynamic(text, arguments), into, strict);
    }

    Instruction perform() {
        int position = cursor.position() + 1;
        String rest = reader.textUntil("statement", ";").substring("perform".length());
        return new Instruction.Perform(reader.statement("SELECT" + rest, position));
    }

    private void into() {
        if (!into.isEmpty()) {
            throw cursor.peek().error("INTO specified more than once");
        }
        cursor.expect("into");
        strict = cursor.accept("strict");
        into = reader.destinations();
    }
}
