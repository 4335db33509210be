package rubus.catalog.type.json;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;

/// A part of an SQL/JSON path. It yields a sequence of items, or if it is a [Predicate], a truth value.
public sealed interface PathNode {
    /// `$`, `@` and `last`.
    enum Reference implements PathNode {
        ROOT,
        CURRENT,
        LAST
    }

    record Literal(Jsonb value) implements PathNode {}

    record Variable(String name) implements PathNode {}

    record Sign(char operator, PathNode operand) implements PathNode {}

    record Arithmetic(char operator, PathNode left, PathNode right) implements PathNode {}

    /// Steps that are applied, one after another, to each item of the head.
    record Chain(PathNode head, List<Step> steps) implements PathNode {}

    sealed interface Predicate extends PathNode {}

    record Junction(boolean isAnd, Predicate left, Predicate right) implements Predicate {}

    record Not(Predicate operand) implements Predicate {}

    record IsUnknown(Predicate operand) implements Predicate {}

    record Exists(PathNode path) implements Predicate {}

    /// A comparison, whose operator is spelled as in `==` and `!=`, or `starts with`.
    record Compare(String operator, PathNode left, PathNode right) implements Predicate {
        public static final String STARTS_WITH = "starts with";
    }

    record LikeRegex(PathNode operand, String pattern, String flags) implements Predicate {}

    sealed interface Step {}

    enum Wildcard implements Step {
        MEMBERS,
        ELEMENTS
    }

    /// The item methods, by their names.
    enum Method implements Step {
        TYPE,
        SIZE,
        DOUBLE,
        CEILING,
        FLOOR,
        ABS,
        KEYVALUE,
        DATETIME;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Key(Bytes name) implements Step {}

    record Subscripts(List<Range> ranges) implements Step {}

    record Range(PathNode from, @Nullable PathNode to) {}

    /// `.**`, between two depths.
    record Descendants(int first, int last) implements Step {
        public static final int LAST = Integer.MAX_VALUE;
    }

    record Filter(Predicate condition) implements Step {}
}
