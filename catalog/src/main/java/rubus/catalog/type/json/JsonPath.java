package rubus.catalog.type.json;

import java.util.List;
import java.util.stream.Collectors;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// An SQL/JSON path. Its [text][#toString] is canonical, and is what a value of `jsonpath` holds.
///
/// @param strict whether a value of the wrong shape is an error; if not, it is adapted or passed over
public record JsonPath(boolean strict, PathNode root) {
    private static final int TIGHTEST = 6;

    public static JsonPath from(String text) {
        return new PathParser(text).path();
    }

    @Override
    public String toString() {
        return (strict ? "strict " : "") + operand(root, TIGHTEST - 1, true);
    }

    private static int binding(PathNode node) {
        return switch (node) {
            case PathNode.Junction junction -> junction.isAnd() ? 1 : 0;
            case PathNode.Compare _ -> 2;
            case PathNode.Arithmetic arithmetic -> "+-".indexOf(arithmetic.operator()) >= 0 ? 3 : 4;
            case PathNode.Sign _ -> 5;
            default -> TIGHTEST;
        };
    }

    private static String operand(PathNode node, int parent, boolean isWhole) {
        return binding(node) <= parent || (isWhole && node instanceof PathNode.LikeRegex)
                ? "(" + text(node) + ")"
                : text(node);
    }

    private static String infix(PathNode node, PathNode left, Object operator, PathNode right) {
        return operand(left, binding(node), false) + " " + operator + " " + operand(right, binding(node), false);
    }

    private static String text(PathNode node) {
        return switch (node) {
            case PathNode.Reference.ROOT -> "$";
            case PathNode.Reference.CURRENT -> "@";
            case PathNode.Reference.LAST -> "last";
            case PathNode.Literal literal -> text(literal.value());
            case PathNode.Variable variable -> "$" + quote(variable.name());
            case PathNode.Sign sign -> sign.operator() + operand(sign.operand(), binding(node), false);
            case PathNode.Arithmetic it -> infix(node, it.left(), it.operator(), it.right());
            case PathNode.Compare it -> infix(node, it.left(), it.operator(), it.right());
            case PathNode.Junction it -> infix(node, it.left(), it.isAnd() ? "&&" : "||", it.right());
            case PathNode.Not not -> "!(" + text(not.operand()) + ")";
            case PathNode.IsUnknown test -> "(" + text(test.operand()) + ") is unknown";
            case PathNode.Exists test -> "exists (" + text(test.path()) + ")";
            case PathNode.LikeRegex test ->
                operand(test.operand(), TIGHTEST - 1, false) + " like_regex " + quote(test.pattern())
                        + (test.flags().isEmpty() ? "" : " flag " + quote(test.flags()));
            case PathNode.Chain(PathNode head, List<PathNode.Step> steps) -> {
                boolean wrapped = head instanceof PathNode.Predicate
                        || (head instanceof PathNode.Literal literal
                                && literal.value().kind() == JsonKind.NUMBER);
                yield operand(head, wrapped ? TIGHTEST : TIGHTEST - 1, false)
                        + steps.stream().map(JsonPath::text).collect(Collectors.joining());
            }
        };
    }

    private static String text(PathNode.Step step) {
        return switch (step) {
            case PathNode.Wildcard.MEMBERS -> ".*";
            case PathNode.Wildcard.ELEMENTS -> "[*]";
            case PathNode.Method method -> "." + method + "()";
            case PathNode.Key key -> "." + quote(key.name().toString());
            case PathNode.Filter filter -> "?(" + text(filter.condition()) + ")";
            case PathNode.Subscripts subscripts ->
                subscripts.ranges().stream()
                        .map(range -> text(range.from()) + (range.to() == null ? "" : " to " + text(range.to())))
                        .collect(Collectors.joining(",", "[", "]"));
            case PathNode.Descendants(int first, int last) ->
                first == 0 && last == PathNode.Descendants.LAST
                        ? ".**"
                        : ".**{" + depth(first) + (first == last ? "" : " to " + depth(last)) + "}";
        };
    }

    private static String depth(int depth) {
        return depth == PathNode.Descendants.LAST ? "last" : Integer.toString(depth);
    }

    private static String quote(String content) {
        return text(Jsonb.build(out -> out.string(Bytes.of(content))));
    }

    private static String text(Jsonb value) {
        BytesBuilder out = new BytesBuilder();
        value.print(out);
        return out.toString();
    }
}
