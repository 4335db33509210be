package rubus.executor.logical;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.executor.syntax.tree.Window;

/// A window function, or an aggregate over a frame.
public record WindowCall(
        Variable output, Function function, List<Expression> arguments, Expression filter, Frame frame) {
    public record Frame(Window.Unit unit, Bound start, Bound end, Window.Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(
                Window.Unit.RANGE,
                new Bound(Window.BoundKind.UNBOUNDED_PRECEDING, null),
                new Bound(Window.BoundKind.CURRENT_ROW, null),
                Window.Exclusion.NO_OTHERS);
    }

    /// One end of a frame.
    ///
    /// @param offset mentions no variable of the window's input
    public record Bound(Window.BoundKind kind, @Nullable Expression offset) {
        private Bound map(UnaryOperator<Expression> change) {
            return offset == null ? this : new Bound(kind, change.apply(offset));
        }
    }

    /// The function must be an aggregate.
    public Accumulator newAccumulator(FunctionContext context) {
        return ((Function.Aggregate) function)
                .newAccumulator(arguments.stream().map(Expression::type).toList(), output.type(), context);
    }

    public List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(arguments);
        all.add(filter);
        Stream.of(frame.start, frame.end)
                .flatMap(bound -> Stream.ofNullable(bound.offset))
                .forEach(all::add);
        return all;
    }

    /// The call with `change` applied to each of its [#expressions].
    public WindowCall map(UnaryOperator<Expression> change) {
        return new WindowCall(
                output,
                function,
                arguments.stream().map(change).toList(),
                change.apply(filter),
                new Frame(frame.unit, frame.start.map(change), frame.end.map(change), frame.exclusion));
    }
}
