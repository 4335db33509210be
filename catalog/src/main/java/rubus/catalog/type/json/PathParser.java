package rubus.catalog.type.json;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Parses an SQL/JSON path. Predicates and expressions share one ladder of precedence, and each operator then checks
/// which of the two its operands are.
final class PathParser {
    private static final String REGEX_FLAGS = "ismxq";

    private final PathScanner in;
    private int filters;
    private int subscripts;

    PathParser(String text) {
        in = new PathScanner(text);
    }

    JsonPath path() {
        boolean strict = !in.acceptWord("lax") && in.acceptWord("strict");
        PathNode root = disjunction();
        in.require(in.atEnd());
        return new JsonPath(strict, root);
    }

    private PathNode disjunction() {
        PathNode left = conjunction();
        while (in.accept("||")) {
            left = new PathNode.Junction(false, predicate(left), predicate(conjunction()));
        }
        return left;
    }

    private PathNode conjunction() {
        PathNode left = test();
        while (in.accept("&&")) {
            left = new PathNode.Junction(true, predicate(left), predicate(test()));
        }
        return left;
    }

    private PathNode test() {
        if (in.accept("!")) {
            return new PathNode.Not(predicate(primary()));
        }
        PathNode left = sum();
        for (String operator : List.of("==", "!=", "<>", "<=", ">=", "<", ">")) {
            if (in.accept(operator)) {
                return new PathNode.Compare(operator.replace("<>", "!="), value(left), value(sum()));
            }
        }
        if (in.acceptWord("starts")) {
            in.require(in.acceptWord("with") && (in.at("\"") || in.at("$")));
            return new PathNode.Compare(PathNode.Compare.STARTS_WITH, value(left), primary());
        }
        if (in.acceptWord("like_regex")) {
            return new PathNode.LikeRegex(
                    value(left), in.string(), in.acceptWord("flag") ? regexFlags(in.string()) : "");
        }
        return left;
    }

    private static String regexFlags(String written) {
        if (!written.matches("[" + REGEX_FLAGS + "]*")) {
            throw new SqlException(SYNTAX_ERROR, "invalid input syntax for type jsonpath")
                    .detail("Unrecognized flag character in LIKE_REGEX predicate.");
        }
        if (written.contains("x") && !written.contains("q")) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "XQuery \"x\" flag (expanded regular expressions) is not implemented");
        }
        return REGEX_FLAGS.replaceAll("[^" + written + " ]", "");
    }

    private PathNode sum() {
        return arithmetic("+-", () -> arithmetic("*/%", this::signed));
    }

    private PathNode arithmetic(String operators, Supplier<PathNode> operand) {
        PathNode left = operand.get();
        for (char operator; (operator = acceptOneOf(operators)) != 0; ) {
            left = new PathNode.Arithmetic(operator, value(left), value(operand.get()));
        }
        return left;
    }

    private PathNode signed() {
        char sign = acceptOneOf("+-");
        if (sign == 0) {
            return chain();
        }
        PathNode operand = value(signed());
        if (operand instanceof PathNode.Literal(Jsonb number) && number.kind() == JsonKind.NUMBER) {
            return sign == '+'
                    ? operand
                    : number(number.number().toBigDecimal().negate().toPlainString());
        }
        return new PathNode.Sign(sign, operand);
    }

    private PathNode chain() {
        PathNode head = primary();
        List<PathNode.Step> steps = new ArrayList<>();
        if (head instanceof PathNode.Chain inner) {
            head = inner.head();
            steps.addAll(inner.steps());
        }
        for (char opening; (opening = acceptOneOf(".[?")) != 0; ) {
            steps.add(opening == '.' ? member() : opening == '[' ? elements() : filter());
        }
        return steps.isEmpty() ? head : new PathNode.Chain(head, List.copyOf(steps));
    }

    private PathNode primary() {
        if (in.at("(")) {
            PathNode inner = parenthesized();
            if (!in.acceptWord("is")) {
                return inner;
            }
            in.require(in.acceptWord("unknown"));
            return new PathNode.IsUnknown(predicate(inner));
        }
        if (in.at("$")) {
            String name = in.variable();
            return name == null ? PathNode.Reference.ROOT : new PathNode.Variable(name);
        }
        if (in.accept("@")) {
            return within(filters, PathNode.Reference.CURRENT, "@ is not allowed in root expressions");
        }
        if (in.acceptWord("last")) {
            return within(subscripts, PathNode.Reference.LAST, "LAST is allowed only in array subscripts");
        }
        return in.acceptWord("exists") ? new PathNode.Exists(value(parenthesized())) : literal();
    }

    private PathNode literal() {
        if (in.atNumber()) {
            return number(in.number());
        }
        for (String word : List.of("true", "false", "null")) {
            if (in.at(word) && in.acceptWord(word)) {
                return new PathNode.Literal(Jsonb.parse(Bytes.of(word)));
            }
        }
        Bytes content = Bytes.of(in.string());
        return new PathNode.Literal(Jsonb.build(out -> out.string(content)));
    }

    private PathNode.Step member() {
        if (in.accept("**")) {
            if (!in.accept("{")) {
                return new PathNode.Descendants(0, PathNode.Descendants.LAST);
            }
            int first = depth();
            int last = in.acceptWord("to") ? depth() : first;
            in.expect("}");
            return new PathNode.Descendants(first, last);
        }
        if (in.accept("*")) {
            return PathNode.Wildcard.MEMBERS;
        }
        boolean quoted = in.at("\"");
        String name = in.name();
        for (PathNode.Method method : PathNode.Method.values()) {
            if (!quoted && method.name().equalsIgnoreCase(name) && in.accept("(")) {
                if (method == PathNode.Method.DATETIME && in.at("\"")) {
                    throw SqlException.notSupported("a template in the jsonpath item method .datetime()");
                }
                in.expect(")");
                return method;
            }
        }
        return new PathNode.Key(Bytes.of(name));
    }

    private int depth() {
        if (in.acceptWord("last")) {
            return PathNode.Descendants.LAST;
        }
        String digits = in.number();
        in.require(digits.matches("\\d{1,9}"));
        return Integer.parseInt(digits);
    }

    private PathNode.Step elements() {
        if (in.accept("*")) {
            in.expect("]");
            return PathNode.Wildcard.ELEMENTS;
        }
        List<PathNode.Range> ranges = new ArrayList<>();
        subscripts++;
        do {
            ranges.add(new PathNode.Range(value(sum()), in.acceptWord("to") ? value(sum()) : null));
        } while (in.accept(","));
        subscripts--;
        in.expect("]");
        return new PathNode.Subscripts(List.copyOf(ranges));
    }

    private PathNode.Step filter() {
        filters++;
        PathNode.Predicate condition = predicate(parenthesized());
        filters--;
        return new PathNode.Filter(condition);
    }

    private PathNode parenthesized() {
        in.expect("(");
        PathNode inner = disjunction();
        in.expect(")");
        return inner;
    }

    private char acceptOneOf(String symbols) {
        return (char) symbols.chars()
                .filter(symbol -> in.accept(Character.toString(symbol)))
                .findFirst()
                .orElse(0);
    }

    private PathNode.Predicate predicate(PathNode node) {
        in.require(node instanceof PathNode.Predicate);
        return (PathNode.Predicate) node;
    }

    private PathNode value(PathNode node) {
        in.require(!(node instanceof PathNode.Predicate));
        return node;
    }

    private static PathNode within(int depth, PathNode reference, String otherwise) {
        if (depth == 0) {
            throw new SqlException(SYNTAX_ERROR, otherwise);
        }
        return reference;
    }

    private static PathNode number(String digits) {
        return new PathNode.Literal(Jsonb.build(out -> out.number(Bytes.of(digits))));
    }
}
