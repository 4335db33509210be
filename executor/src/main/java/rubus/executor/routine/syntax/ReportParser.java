package rubus.executor.routine.syntax;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.executor.routine.syntax.Instruction.Diagnostic;
import rubus.executor.routine.syntax.Instruction.RaiseOption;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;

/// Parses the statements that make errors and ask about them: RAISE, ASSERT and GET DIAGNOSTICS.
record ReportParser(BodyReader reader, TokenCursor cursor) {
    Instruction raise() {
        if (cursor.at(";")) {
            return new Instruction.Rethrow();
        }
        Notice.Severity severity = cursor.accept("exception") ? null : accept(Notice.Severity.class);
        String condition = null;
        String code = null;
        List<String> format = List.of();
        List<Sql> arguments = new ArrayList<>();
        if (cursor.atString()) {
            format = splitAtPlaceholders(cursor.string());
            while (cursor.accept(",")) {
                arguments.add(reader.expression(",", "using", ";"));
            }
            if (arguments.size() != format.size() - 1) {
                throw new SqlException(
                        SYNTAX_ERROR,
                        "too " + (arguments.size() < format.size() ? "few" : "many")
                                + " parameters specified for RAISE");
            }
        } else if (cursor.accept("sqlstate")) {
            code = code();
            condition = code;
        } else if (!cursor.at("using")) {
            condition = cursor.label();
            code = Conditions.codes(condition).getFirst();
        }
        List<RaiseOption> options = cursor.accept("using") ? cursor.list(this::option) : List.of();
        return new Instruction.Raise(severity, condition, code, format, List.copyOf(arguments), options);
    }

    Instruction assertion() {
        Sql condition = reader.expression(",", ";");
        return new Instruction.Assert(condition, cursor.accept(",") ? reader.expression(";") : null);
    }

    Instruction diagnostics() {
        boolean stacked = !cursor.accept("current") && cursor.accept("stacked");
        cursor.expect("diagnostics");
        return new Instruction.Diagnose(stacked, cursor.list(() -> diagnostic(stacked)));
    }

    /// The SQLSTATEs of the conditions after a handler's WHEN.
    List<String> conditions() {
        List<String> codes = new ArrayList<>();
        do {
            if (cursor.accept("sqlstate")) {
                codes.add(code());
            } else {
                codes.addAll(
                        cursor.accept(Conditions.OTHERS)
                                ? List.of(Conditions.OTHERS)
                                : Conditions.codes(cursor.label()));
            }
        } while (cursor.accept("or"));
        return List.copyOf(codes);
    }

    private String code() {
        if (cursor.atString() && !Conditions.isCode(cursor.peek().text())) {
            throw cursor.peek().error("invalid SQLSTATE code");
        }
        return cursor.string();
    }

    private RaiseOption option() {
        RaiseOption.Name name = accept(RaiseOption.Name.class);
        if (name == null) {
            throw cursor.peek().error("unrecognized RAISE statement option");
        }
        cursor.expectAny("=", ":=");
        return new RaiseOption(name, reader.expression(",", ";"));
    }

    private Diagnostic diagnostic(boolean stacked) {
        Destination destination = reader.destination();
        cursor.expectAny("=", ":=");
        Diagnostic.Item item = accept(Diagnostic.Item.class);
        if (item == null) {
            throw cursor.peek().error("unrecognized GET DIAGNOSTICS item");
        }
        if (item != Diagnostic.Item.PG_CONTEXT && stacked == (item == Diagnostic.Item.ROW_COUNT)) {
            throw reader.error("diagnostics item " + item + " is not allowed in GET "
                    + (stacked ? "STACKED" : "CURRENT") + " DIAGNOSTICS");
        }
        return new Diagnostic(destination, item);
    }

    /// Takes the constant that the next word names, if it names one.
    private <E extends Enum<E>> @Nullable E accept(Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            if (cursor.accept(constant.name().toLowerCase(Locale.ROOT))) {
                return constant;
            }
        }
        return null;
    }

    private static List<String> splitAtPlaceholders(String format) {
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        for (int i = 0; i < format.length(); i++) {
            if (format.startsWith("%%", i)) {
                piece.append(format.charAt(i++));
            } else if (format.charAt(i) == '%') {
                pieces.add(piece.toString());
                piece.setLength(0);
            } else {
                piece.append(format.charAt(i));
            }
        }
        pieces.add(piece.toString());
        return List.copyOf(pieces);
    }
}
