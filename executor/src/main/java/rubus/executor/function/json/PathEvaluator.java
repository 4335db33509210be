package rubus.executor.function.json;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.INVALID_SQL_JSON_SUBSCRIPT;
import static rubus.storage.error.SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED;
import static rubus.storage.error.SqlState.SQL_JSON_ARRAY_NOT_FOUND;
import static rubus.storage.error.SqlState.SQL_JSON_MEMBER_NOT_FOUND;
import static rubus.storage.error.SqlState.SQL_JSON_NUMBER_NOT_FOUND;
import static rubus.storage.error.SqlState.SQL_JSON_OBJECT_NOT_FOUND;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.json.JsonKind;
import rubus.catalog.type.json.JsonValue;
import rubus.catalog.type.json.Jsonb;
import rubus.catalog.type.json.PathNode;
import rubus.executor.function.number.NumericOperators;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;

/// Runs an SQL/JSON path on one value, pushing the items that it yields into a sink until that has had enough.
///
/// An error about the data is a [data exception][#isAboutData]. A predicate turns one into *unknown*, which is null
/// here.
final class PathEvaluator {
    /// Takes an item, and says whether it wants more.
    @FunctionalInterface
    interface Sink {
        boolean accept(PathItem item);
    }

    /// What `@` and `last` stand for, and whether a value of the wrong shape is passed over.
    private record Place(PathItem current, int last, boolean forgiving) {}

    private final CompiledPath path;
    private final boolean lax;
    private final Jsonb root;
    private final Jsonb variables;
    private final boolean usesZone;
    private final FunctionContext context;

    PathEvaluator(CompiledPath path, Jsonb root, Jsonb variables, boolean usesZone, FunctionContext context) {
        if (variables.kind() != JsonKind.OBJECT) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "\"vars\" argument is not an object")
                    .detail("Jsonpath parameters should be encoded as key-value pairs of \"vars\" object.");
        }
        this.path = path;
        this.lax = !path.tree().strict();
        this.root = root;
        this.variables = variables;
        this.usesZone = usesZone;
        this.context = context;
    }

    static boolean isAboutData(SqlException error) {
        return error.state().code().startsWith("22");
    }

    void run(Sink sink) {
        evaluate(path.tree().root(), new Place(PathItem.of(root), 0, lax), sink);
    }

    boolean exists() {
        return exists(path.tree().root(), new Place(PathItem.of(root), 0, lax));
    }

    /// A strict path is run to its end, in case there is an error on the way.
    private boolean exists(PathNode node, Place place) {
        return lax
                ? !evaluate(node, place, _ -> false)
                : !items(node, place, false).isEmpty();
    }

    private List<PathItem> items(PathNode node, Place place, boolean unwraps) {
        List<PathItem> items = new ArrayList<>();
        evaluate(node, place, item -> unwraps ? unwrap(item, items::add) : items.add(item));
        return items;
    }

    private boolean evaluate(PathNode node, Place place, Sink sink) {
        return switch (node) {
            case PathNode.Reference.ROOT -> sink.accept(PathItem.of(root));
            case PathNode.Reference.CURRENT -> sink.accept(place.current);
            case PathNode.Reference.LAST -> sink.accept(PathItem.of(Decimal.of(place.last, 0)));
            case PathNode.Literal literal -> sink.accept(PathItem.of(literal.value()));
            case PathNode.Variable variable -> sink.accept(PathItem.of(variable(variable.name())));
            case PathNode.Sign sign ->
                items(sign.operand(), place, true).stream()
                        .allMatch(item -> sink.accept(signed(sign.operator(), item)));
            case PathNode.Arithmetic arithmetic -> sink.accept(PathItem.of(calculate(arithmetic, place)));
            case PathNode.Chain chain ->
                evaluate(chain.head(), place, item -> follow(chain.steps(), 0, item, place, sink));
            case PathNode.Predicate predicate -> sink.accept(PathItem.of(test(predicate, place)));
        };
    }

    private Jsonb variable(String name) {
        Jsonb value = variables.field(Bytes.of(name));
        if (value == null) {
            throw new SqlException(UNDEFINED_OBJECT, "could not find jsonpath variable \"" + name + "\"");
        }
        return value;
    }

    private static PathItem signed(char sign, PathItem item) {
        if (!item.is(JsonKind.NUMBER)) {
            throw new SqlException(
                    SQL_JSON_NUMBER_NOT_FOUND,
                    "operand of unary jsonpath operator " + sign + " is not a numeric value");
        }
        return sign == '+'
                ? item
                : PathItem.of(
                        NumericOperators.subtract(Decimal.ZERO, item.json().number()));
    }

    private Decimal calculate(PathNode.Arithmetic node, Place place) {
        List<PathItem> lefts = items(node.left(), place, true);
        List<PathItem> rights = items(node.right(), place, true);
        Decimal left =
                single(lefts, SINGLETON_SQL_JSON_ITEM_REQUIRED, "left operand of jsonpath operator " + node.operator());
        Decimal right = single(
                rights, SINGLETON_SQL_JSON_ITEM_REQUIRED, "right operand of jsonpath operator " + node.operator());
        return switch (node.operator()) {
            case '+' -> NumericOperators.add(left, right);
            case '-' -> NumericOperators.subtract(left, right);
            case '*' -> NumericOperators.multiply(left, right);
            case '/' -> NumericOperators.divide(left, right);
            default -> NumericOperators.remainder(left, right);
        };
    }

    private static Decimal single(List<PathItem> items, SqlState state, String what) {
        if (items.size() != 1 || !items.getFirst().is(JsonKind.NUMBER)) {
            throw new SqlException(state, what + " is not a single numeric value");
        }
        return items.getFirst().json().number();
    }

    /// Applies the steps from an index on to an item.
    private boolean follow(List<PathNode.Step> steps, int index, PathItem item, Place place, Sink sink) {
        context.cancellation().check();
        if (index == steps.size()) {
            return sink.accept(item);
        }
        PathNode.Step step = steps.get(index);
        Place next = step instanceof PathNode.Descendants ? new Place(place.current, place.last, true) : place;
        Sink rest = each -> follow(steps, index + 1, each, next, sink);
        return switch (step) {
            case PathNode.Key key -> unwrap(item, each -> member(key.name(), each, place, rest));
            case PathNode.Wildcard.MEMBERS ->
                unwrap(
                        item,
                        each -> each.is(JsonKind.OBJECT)
                                ? parts(each, rest)
                                : mismatch(
                                        place,
                                        SQL_JSON_OBJECT_NOT_FOUND,
                                        "jsonpath wildcard member accessor can only be applied to an object"));
            case PathNode.Wildcard.ELEMENTS ->
                item.is(JsonKind.ARRAY)
                        ? parts(item, rest)
                        : lax
                                ? rest.accept(item)
                                : mismatch(
                                        place,
                                        SQL_JSON_ARRAY_NOT_FOUND,
                                        "jsonpath wildcard array accessor can only be applied to an array");
            case PathNode.Subscripts subscripts -> elements(subscripts, item, place, rest);
            case PathNode.Descendants depths -> descend(depths, 0, item, rest);
            case PathNode.Filter filter ->
                unwrap(
                        item,
                        each -> !Boolean.TRUE.equals(
                                        test(filter.condition(), new Place(each, place.last, place.forgiving)))
                                || rest.accept(each));
            case PathNode.Method.KEYVALUE -> unwrap(item, each -> keysAndValues(each, rest));
            case PathNode.Method method
            when method == PathNode.Method.SIZE && !lax && !item.is(JsonKind.ARRAY) ->
                mismatch(
                        place,
                        SQL_JSON_ARRAY_NOT_FOUND,
                        "jsonpath item method .size() can only be applied to an array");
            case PathNode.Method method
            when method == PathNode.Method.TYPE || method == PathNode.Method.SIZE ->
                rest.accept(item.apply(method, context));
            case PathNode.Method method -> unwrap(item, each -> rest.accept(each.apply(method, context)));
        };
    }

    private boolean unwrap(PathItem item, Sink sink) {
        return (lax && item.is(JsonKind.ARRAY)) ? parts(item, sink) : sink.accept(item);
    }

    private static boolean parts(PathItem item, Sink sink) {
        for (int i = 0; i < item.json().size(); i++) {
            if (!sink.accept(PathItem.of(item.json().valueAt(i)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean mismatch(Place place, SqlState state, String message) {
        if (!place.forgiving) {
            throw new SqlException(state, message);
        }
        return true;
    }

    private static boolean member(Bytes key, PathItem item, Place place, Sink sink) {
        Jsonb value = item.json().field(key);
        if (value != null) {
            return sink.accept(PathItem.of(value));
        }
        return place.forgiving
                || mismatch(
                        place,
                        SQL_JSON_MEMBER_NOT_FOUND,
                        item.is(JsonKind.OBJECT)
                                ? "JSON object does not contain key \"" + key + "\""
                                : "jsonpath member accessor can only be applied to an object");
    }

    private boolean elements(PathNode.Subscripts subscripts, PathItem item, Place place, Sink sink) {
        boolean isArray = item.is(JsonKind.ARRAY);
        if (!isArray && !lax) {
            return mismatch(place, SQL_JSON_ARRAY_NOT_FOUND, "jsonpath array accessor can only be applied to an array");
        }
        Place inside = new Place(place.current, isArray ? item.json().size() - 1 : 0, place.forgiving);
        for (PathNode.Range range : subscripts.ranges()) {
            int from = subscript(range.from(), inside);
            int to = range.to() == null ? from : subscript(range.to(), inside);
            if (from < 0 || from > to || to > inside.last) {
                mismatch(place, INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is out of bounds");
            }
            for (int i = Math.max(from, 0); i <= Math.min(to, inside.last); i++) {
                if (!sink.accept(isArray ? PathItem.of(item.json().valueAt(i)) : item)) {
                    return false;
                }
            }
        }
        return true;
    }

    private int subscript(PathNode node, Place place) {
        BigInteger index = single(items(node, place, false), INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript")
                .toBigDecimal()
                .toBigInteger();
        if (index.bitLength() >= Integer.SIZE) {
            throw new SqlException(INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is out of integer range");
        }
        return index.intValue();
    }

    /// The depth `last` alone stands for the scalars below.
    private static boolean descend(PathNode.Descendants depths, int depth, PathItem item, Sink sink) {
        boolean wanted = (depths.first() == PathNode.Descendants.LAST && depths.last() == PathNode.Descendants.LAST)
                ? depth > 0 && item.json().kind().isScalar()
                : depth >= depths.first();
        return (!wanted || sink.accept(item))
                && (depth >= depths.last() || parts(item, part -> descend(depths, depth + 1, part, sink)));
    }

    /// An object's id is where it lies in the value that it is part of.
    private boolean keysAndValues(PathItem item, Sink sink) {
        if (!item.is(JsonKind.OBJECT)) {
            throw PathItem.inapplicable(SQL_JSON_OBJECT_NOT_FOUND, PathNode.Method.KEYVALUE, "an object");
        }
        Jsonb id = PathItem.of(Decimal.of(
                        Math.abs((long) root.bytes().end() - item.json().bytes().end()), 0))
                .json();
        return item.json().members().stream()
                .allMatch(member -> sink.accept(PathItem.of(Jsonb.ofMembers(Stream.of(
                        new JsonValue.Member(Bytes.of("id"), id),
                        new JsonValue.Member(Bytes.of("key"), Jsonb.build(out -> out.string(member.key()))),
                        new JsonValue.Member(Bytes.of("value"), member.value()))))));
    }

    private @Nullable Boolean test(PathNode.Predicate predicate, Place place) {
        try {
            return switch (predicate) {
                case PathNode.Junction junction -> join(junction, place);
                case PathNode.Not not -> {
                    Boolean truth = test(not.operand(), place);
                    yield truth == null ? null : (Boolean) !truth;
                }
                case PathNode.IsUnknown test -> (Boolean) (test(test.operand(), place) == null);
                case PathNode.Exists test -> (Boolean) exists(test.path(), place);
                case PathNode.Compare test -> compare(test, place);
                case PathNode.LikeRegex test ->
                    any(
                            items(test.operand(), place, true),
                            item -> item.is(JsonKind.STRING)
                                    ? (Boolean) path.matches(
                                            test, item.json().content().toString(), context)
                                    : null);
            };
        } catch (SqlException e) {
            if (!isAboutData(e)) {
                throw e;
            }
            return null;
        }
    }

    private @Nullable Boolean join(PathNode.Junction junction, Place place) {
        Boolean decisive = !junction.isAnd();
        Boolean left = test(junction.left(), place);
        if (decisive.equals(left)) {
            return left;
        }
        Boolean right = test(junction.right(), place);
        return (right == null || decisive.equals(right)) ? right : left;
    }

    private @Nullable Boolean compare(PathNode.Compare test, Place place) {
        boolean startsWith = test.operator().equals(PathNode.Compare.STARTS_WITH);
        List<PathItem> lefts = items(test.left(), place, true);
        List<PathItem> rights = items(test.right(), place, !startsWith);
        return any(
                lefts,
                left -> any(
                        rights, right -> startsWith ? startsWith(left, right) : compare(test.operator(), left, right)));
    }

    private @Nullable Boolean compare(String operator, PathItem left, PathItem right) {
        if (left.is(JsonKind.NULL) != right.is(JsonKind.NULL)) {
            return operator.equals("!=");
        }
        Integer order = left.compareWith(right, usesZone, context);
        Comparison comparison = requireNonNull(
                Comparison.ofSymbol(operator.equals("==") ? "=" : operator.equals("!=") ? "<>" : operator));
        return order == null ? null : (Boolean) comparison.holds(order);
    }

    private static @Nullable Boolean startsWith(PathItem whole, PathItem prefix) {
        return (whole.is(JsonKind.STRING) && prefix.is(JsonKind.STRING))
                ? (Boolean) whole.json()
                        .content()
                        .toString()
                        .startsWith(prefix.json().content().toString())
                : null;
    }

    /// Whether a test holds for some item. In a lax path one that holds outweighs one that is unknown; in a strict one
    /// it is the other way round.
    private @Nullable Boolean any(List<PathItem> items, Function<PathItem, @Nullable Boolean> test) {
        Boolean result = false;
        for (PathItem item : items) {
            context.cancellation().check();
            Boolean truth = test.apply(item);
            if (lax ? Boolean.TRUE.equals(truth) : truth == null) {
                return truth;
            }
            result = Boolean.FALSE.equals(truth) ? result : truth;
        }
        return result;
    }
}
