package rubus.executor.syntax.query;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;

/// Writes the forms that the SQL standard spells with keywords, such as `TRIM(LEADING 'x' FROM a)`, as plain calls.
final class SpecialCallRewriter {
    private static final Map<String, String> NAME_KEYWORDS = Map.of(
            "current_user", "current_user",
            "current_role", "current_user",
            "user", "current_user",
            "session_user", "session_user",
            "current_catalog", "current_database",
            "current_schema", "current_schema");
    /// The type to which each casts the start of the transaction.
    private static final Map<String, String> CLOCK_KEYWORDS = Map.of(
            "current_date", "date",
            "current_time", "timetz",
            "current_timestamp", "timestamptz",
            "localtime", "time",
            "localtimestamp", "timestamp");

    private final Rewrite out;
    private final TokenCursor cursor;
    private final String keyword;
    private final int position;

    SpecialCallRewriter(Rewrite out) {
        this.out = out;
        this.cursor = out.cursor;
        this.keyword = cursor.key();
        this.position = cursor.position();
    }

    static boolean isValueKeyword(String word) {
        return NAME_KEYWORDS.containsKey(word) || CLOCK_KEYWORDS.containsKey(word);
    }

    /// Writes the form that is next, if one is.
    boolean rewrite() {
        if (isValueKeyword(keyword) && !cursor.at("current_schema", "(")) {
            cursor.next();
            out.emit(Piece.Operand.of(new ValueExpression.ValueKeyword(keyword, keywordValue(), position)));
            return true;
        }
        Supplier<Piece> arguments = keyword.equals("cast") || cursor.peek(1).is("(") ? form() : null;
        if (cursor.accept("collation", "for")) {
            arguments = this::collationFor;
        } else if (arguments != null) {
            cursor.next();
        } else {
            return false;
        }
        Supplier<Piece> content = arguments;
        out.emitCall(() -> cursor.parenthesized(content));
        return true;
    }

    private @Nullable Supplier<Piece> form() {
        if (keyword.equals("treat")
                || (keyword.startsWith("xml") && !cursor.peek().isFunctionName())) {
            throw cursor.notSupported(keyword.toUpperCase(Locale.ROOT));
        }
        return switch (keyword) {
            case "cast" -> this::cast;
            case "extract" -> this::extract;
            case "position" -> this::position;
            case "substring" -> this::substring;
            case "overlay" -> this::overlay;
            case "trim" -> this::trim;
            case "normalize" -> this::normalize;
            case "coalesce", "nullif", "greatest", "least", "grouping" -> this::special;
            default -> null;
        };
    }

    private ValueExpression keywordValue() {
        String function = NAME_KEYWORDS.get(keyword);
        if (function != null) {
            return Forms.call(function, position);
        }
        boolean precise = !keyword.equals("current_date") && cursor.at("(");
        List<Integer> precision = precise ? List.of(cursor.parenthesized(cursor::integer)) : List.of();
        return Forms.cast(Forms.call("now", position), Objects.requireNonNull(CLOCK_KEYWORDS.get(keyword)), precision);
    }

    private Piece call(String function, UnaryOperator<List<ValueExpression>> arrange) {
        return new Piece.Operand(found ->
                new ValueExpression.Call(QualifiedName.system(function, position), arrange.apply(found.values())));
    }

    /// Writes another argument if the word that introduces it is next.
    private boolean argumentAfter(String word) {
        boolean found = cursor.accept(word);
        if (found) {
            out.emit(",");
            out.expressions.expression();
        }
        return found;
    }

    private void requireArgumentAfter(String word) {
        if (!argumentAfter(word)) {
            throw cursor.syntaxError();
        }
    }

    /// The rest of an argument list that turned out to have commas rather than keywords.
    private Piece plainCall() {
        if (out.pass(",")) {
            out.expressions.list();
        }
        return new Piece.Operand(
                found -> new ValueExpression.Call(QualifiedName.of(keyword, position), found.values()));
    }

    private Piece cast() {
        out.expressions.expression();
        cursor.expect("as");
        TypeName type = TypeNameParser.parse(cursor);
        return new Piece.Operand(found -> new ValueExpression.Cast(found.first(), type, position));
    }

    private Piece collationFor() {
        out.expressions.expression();
        return call("pg_collation_for", arguments -> arguments);
    }

    private Piece extract() {
        int fieldPosition = cursor.position();
        ValueExpression field =
                cursor.atString() ? cursor.next().literal() : Forms.string(cursor.name(), fieldPosition);
        cursor.expect("from");
        out.expressions.expression();
        return call("extract", source -> List.of(field, source.getFirst()));
    }

    private Piece position() {
        out.expressions.restricted();
        cursor.expect("in");
        out.emit(",");
        out.expressions.restricted();
        return call("position", arguments -> List.copyOf(arguments.reversed()));
    }

    private Piece substring() {
        out.expressions.expression();
        if (argumentAfter("from")) {
            argumentAfter("for");
        } else if (argumentAfter("similar")) {
            requireArgumentAfter("escape");
        } else if (!argumentAfter("for")) {
            return plainCall();
        } else if (argumentAfter("from")) {
            return call("substring", written -> List.of(written.get(0), written.get(2), written.get(1)));
        } else {
            return call(
                    "substring",
                    written -> List.of(
                            written.get(0), Forms.one(position), Forms.cast(written.get(1), "int4", List.of())));
        }
        return call("substring", arguments -> arguments);
    }

    private Piece overlay() {
        out.expressions.expression();
        if (!argumentAfter("placing")) {
            return plainCall();
        }
        requireArgumentAfter("from");
        argumentAfter("for");
        return call("overlay", arguments -> arguments);
    }

    private Piece trim() {
        String function = cursor.at("leading") ? "ltrim" : cursor.at("trailing") ? "rtrim" : "btrim";
        cursor.acceptAny("leading", "trailing", "both");
        boolean charactersOmitted = cursor.accept("from");
        if (out.expressions.list() > 1 || charactersOmitted || !cursor.accept("from")) {
            return call(function, arguments -> arguments);
        }
        out.emit(",");
        out.expressions.list();
        return call(
                function,
                written -> Stream.concat(written.stream().skip(1), Stream.of(written.getFirst()))
                        .toList());
    }

    private Piece normalize() {
        out.expressions.expression();
        ValueExpression form = cursor.accept(",") ? OperatorRewriter.normalForm(cursor) : Forms.string("NFC", position);
        return call("normalize", text -> List.of(text.getFirst(), form));
    }

    private Piece special() {
        ValueExpression.Special.Kind kind = ValueExpression.Special.Kind.valueOf(keyword.toUpperCase(Locale.ROOT));
        if (kind == ValueExpression.Special.Kind.NULLIF) {
            out.expressions.expression();
            requireArgumentAfter(",");
        } else {
            out.expressions.list();
        }
        return new Piece.Operand(found -> new ValueExpression.Special(kind, found.values(), position));
    }
}
