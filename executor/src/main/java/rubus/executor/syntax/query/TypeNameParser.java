package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.datetime.IntervalFields;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Parses the name of a type, and replaces the SQL standard's spellings by catalog names.
public final class TypeNameParser {
    private static final Map<String, String> PLAIN_TYPES = Map.of(
            "int",
            "int4",
            "integer",
            "int4",
            "smallint",
            "int2",
            "bigint",
            "int8",
            "real",
            "float4",
            "boolean",
            "bool");
    private static final Set<String> TYPES_WITH_SYNTAX = Set.of(
            "float",
            "decimal",
            "dec",
            "numeric",
            "bit",
            "character",
            "char",
            "nchar",
            "national",
            "varchar",
            "timestamp",
            "time",
            "interval");
    /// What can follow the first word of a type in a typed literal, but not a column of the same name.
    private static final Set<String> CONTINUATIONS = Set.of("(", "precision", "varying", "character", "char");

    private static final int FLOAT4_BITS = 24;
    private static final int FLOAT8_BITS = 53;

    private final TokenCursor cursor;
    private final int position;
    /// In `char 'abc'` a missing length means no limit; everywhere else it means 1.
    private final boolean literal;

    private TypeNameParser(TokenCursor cursor, boolean literal) {
        this.cursor = cursor;
        this.position = cursor.position();
        this.literal = literal;
    }

    public static TypeName parse(TokenCursor cursor) {
        cursor.refuse("setof");
        TypeName element = new TypeNameParser(cursor, false).element();
        return arrayBounds(cursor) ? new TypeName(element.name(), element.modifiers(), true) : element;
    }

    /// Parses `type 'string'` if that is next.
    static @Nullable ValueExpression typedLiteral(TokenCursor cursor) {
        if (!atTypedLiteral(cursor)) {
            return null;
        }
        TypeNameParser parser = new TypeNameParser(cursor, true);
        boolean fieldsFollow = !cursor.at("interval", "(") && cursor.accept("interval");
        TypeName type = fieldsFollow ? null : parser.element();
        if (!cursor.atString()) {
            throw cursor.syntaxError();
        }
        ValueExpression text = cursor.next().literal();
        return new ValueExpression.Cast(text, type == null ? parser.intervalWithFields() : type, parser.position);
    }

    private static boolean atTypedLiteral(TokenCursor cursor) {
        if (isKeywordType(cursor)) {
            Token second = cursor.peek(1);
            boolean zone = (second.is("with") || second.is("without"))
                    && cursor.peek(2).is("time");
            return zone || second.kind() == TokenKind.STRING || CONTINUATIONS.contains(second.key());
        }
        int ahead = 1;
        while (cursor.peek(ahead).is(".")) {
            ahead += 2;
        }
        if (cursor.peek(ahead).is("(")) {
            ahead = cursor.closing(ahead) + 1;
        }
        return cursor.peek().isFunctionName() && cursor.peek(ahead).kind() == TokenKind.STRING;
    }

    private static boolean isKeywordType(TokenCursor cursor) {
        return PLAIN_TYPES.containsKey(cursor.key())
                || TYPES_WITH_SYNTAX.contains(cursor.key())
                || cursor.at("double", "precision");
    }

    private static boolean arrayBounds(TokenCursor cursor) {
        if (cursor.accept("array")) {
            if (cursor.accept("[")) {
                cursor.integer();
                cursor.expect("]");
            }
            return true;
        }
        boolean array = cursor.at("[");
        while (cursor.accept("[")) {
            if (!cursor.at("]")) {
                cursor.integer();
            }
            cursor.expect("]");
        }
        return array;
    }

    private TypeName element() {
        if (!isKeywordType(cursor)) {
            List<String> parts = new ArrayList<>(List.of(cursor.take(Token::isFunctionName)));
            while (cursor.accept(".")) {
                parts.add(cursor.label());
            }
            return new TypeName(QualifiedName.of(parts, position), modifiers(), false);
        }
        String keyword = cursor.next().text();
        return switch (keyword) {
            case "double" -> {
                cursor.expect("precision");
                yield system("float8", List.of());
            }
            case "float" -> system(floatOfPrecision(), List.of());
            case "decimal", "dec", "numeric" -> system("numeric", modifiers());
            case "bit" -> string("bit", "varbit");
            case "national", "character", "char", "nchar" -> {
                if (keyword.equals("national")) {
                    cursor.expectAny("character", "char");
                }
                yield string("bpchar", "varchar");
            }
            case "varchar" -> system("varchar", size());
            case "timestamp", "time" -> dateTime(keyword);
            case "interval" -> cursor.at("(") ? interval(IntervalFields.ALL, size()) : intervalWithFields();
            default -> system(Objects.requireNonNull(PLAIN_TYPES.get(keyword)), List.of());
        };
    }

    private TypeName system(String name, List<Integer> modifiers) {
        return new TypeName(QualifiedName.system(name, position), modifiers, false);
    }

    private List<Integer> size() {
        return cursor.at("(") ? List.of(cursor.parenthesized(cursor::integer)) : List.of();
    }

    private List<Integer> modifiers() {
        return cursor.at("(") ? cursor.parenthesizedList(cursor::signedInteger) : List.of();
    }

    private String floatOfPrecision() {
        int bitsPosition = cursor.peek(1).position();
        int bits = cursor.at("(") ? size().getFirst() : FLOAT8_BITS;
        if (bits < 1 || bits > FLOAT8_BITS) {
            String bound = bits < 1 ? "at least 1 bit" : "less than 54 bits";
            throw new SqlException(INVALID_PARAMETER_VALUE, "precision for type float must be " + bound)
                    .at(bitsPosition);
        }
        return bits <= FLOAT4_BITS ? "float4" : "float8";
    }

    private TypeName string(String fixed, String varying) {
        if (cursor.accept("varying")) {
            return system(varying, size());
        }
        return system(fixed, cursor.at("(") || literal ? size() : List.of(1));
    }

    private TypeName dateTime(String name) {
        List<Integer> precision = size();
        boolean zoned = cursor.accept("with", "time");
        if (zoned || cursor.accept("without", "time")) {
            cursor.expect("zone");
        }
        return system(zoned ? name + "tz" : name, precision);
    }

    private TypeName intervalWithFields() {
        if (!Set.of("year", "month", "day", "hour", "minute", "second").contains(cursor.key())) {
            return system("interval", List.of());
        }
        IntervalFields fields = cursor.expectConstant(IntervalFields.class);
        return interval(fields, fields.name().endsWith("SECOND") ? size() : List.of());
    }

    private TypeName interval(IntervalFields fields, List<Integer> precision) {
        return system(
                "interval",
                Stream.concat(Stream.of(fields.mask()), precision.stream()).toList());
    }
}
