package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WINDOWING_ERROR;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rubus.catalog.function.CastContext;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.FloatType;
import rubus.catalog.type.number.IntegerType;
import rubus.catalog.type.number.NumericType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.WindowCall;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.Window;
import rubus.storage.error.SqlException;

/// Analyzes what follows OVER, and the WINDOW clause that it may refer to.
final class WindowDefinitions {
    /// A window, which is `framed` if its frame was written.
    record Definition(List<Expression> partition, List<SortKey> order, WindowCall.Frame frame, boolean framed) {}

    private static final Set<DataType> MOVED_BY_INTERVALS =
            Set.of(Types.DATE, Types.TIME, Types.TIMETZ, Types.TIMESTAMP, Types.TIMESTAMPTZ, Types.INTERVAL);

    private final Analysis analysis;
    private final Scope scope;
    private final Map<String, Definition> named = new HashMap<>();

    WindowDefinitions(Analysis analysis, Scope scope, List<QueryBody.NamedWindow> clause) {
        this.analysis = analysis;
        this.scope = scope;
        for (QueryBody.NamedWindow window : clause) {
            String name = window.name().name();
            if (named.put(name, analyze(window.window())) != null) {
                throw error("window \"" + name + "\" is already defined", window.window());
            }
        }
    }

    Definition over(Window window) {
        return window.bare() ? base(window) : analyze(window);
    }

    private Definition base(Window window) {
        Definition base = named.get(window.base());
        if (base == null) {
            throw new SqlException(UNDEFINED_OBJECT, "window \"" + window.base() + "\" does not exist")
                    .at(window.position());
        }
        return base;
    }

    private Definition analyze(Window window) {
        Definition base = window.base() == null ? null : base(window);
        ExpressionAnalyzer keys = analysis.expressions(scope.in(Clause.WINDOW));
        List<SortKey> order = window.orderBy().stream()
                .map(key -> SortKeys.of(key, analysis.coercion.resolved(keys.analyze(key.expression()))))
                .toList();
        List<Expression> partition = new ArrayList<>();
        for (Operand key : keys.analyze(window.partitionBy())) {
            partition.add(analysis.coercion.resolved(key));
            SortKeys.requireEquality(partition.getLast().type(), key.position());
        }
        if (base != null) {
            String which = "window \"" + window.base() + '"';
            if (!partition.isEmpty()) {
                throw error("cannot override PARTITION BY clause of " + which, window);
            }
            if (!order.isEmpty() && !base.order.isEmpty()) {
                throw error("cannot override ORDER BY clause of " + which, window);
            }
            if (base.framed) {
                throw error("cannot copy " + which + " because it has a frame clause", window);
            }
            partition = base.partition;
            order = order.isEmpty() ? base.order : order;
        }
        return new Definition(List.copyOf(partition), order, frame(window, order), window.frame() != null);
    }

    private WindowCall.Frame frame(Window window, List<SortKey> order) {
        Window.Frame frame = window.frame();
        if (frame == null) {
            return WindowCall.Frame.DEFAULT;
        }
        checkBounds(frame.start().kind(), frame.end().kind(), window);
        if (frame.unit() == Window.Unit.GROUPS && order.isEmpty()) {
            throw error("GROUPS mode requires an ORDER BY clause", window);
        }
        if (frame.unit() == Window.Unit.RANGE
                && order.size() != 1
                && (frame.start().offset() != null || frame.end().offset() != null)) {
            throw error("RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column", window);
        }
        return new WindowCall.Frame(
                frame.unit(),
                bound(frame.start(), frame.unit(), order),
                bound(frame.end(), frame.unit(), order),
                frame.exclusion());
    }

    private static void checkBounds(Window.BoundKind start, Window.BoundKind end, Window window) {
        if (start == Window.BoundKind.UNBOUNDED_FOLLOWING) {
            throw error("frame start cannot be UNBOUNDED FOLLOWING", window);
        }
        if (end == Window.BoundKind.UNBOUNDED_PRECEDING) {
            throw error("frame end cannot be UNBOUNDED PRECEDING", window);
        }
        if (start == Window.BoundKind.FOLLOWING && end == Window.BoundKind.CURRENT_ROW) {
            throw error("frame starting from following row cannot end with current row", window);
        }
        if (start.compareTo(end) > 0) {
            throw error(
                    "frame starting from " + (start == Window.BoundKind.CURRENT_ROW ? "current" : "following")
                            + " row cannot have preceding rows",
                    window);
        }
    }

    private WindowCall.Bound bound(Window.Bound bound, Window.Unit unit, List<SortKey> order) {
        if (bound.offset() == null) {
            return new WindowCall.Bound(bound.kind(), null);
        }
        Clause clause = switch (unit) {
            case ROWS -> Clause.FRAME_ROWS;
            case RANGE -> Clause.FRAME_RANGE;
            case GROUPS -> Clause.FRAME_GROUPS;
        };
        int mark = analysis.mentions.size();
        Operand offset = analysis.expressions(scope.in(clause)).analyze(bound.offset());
        Expression value = unit == Window.Unit.RANGE
                ? rangeOffset(offset, order.getFirst().value().type().type().baseType())
                : analysis.coercion.argumentOf(unit.name(), offset, Types.INT8);
        analysis.forbidVariablesSince(mark, scope.level(), unit.name());
        return new WindowCall.Bound(bound.kind(), value);
    }

    private Expression rangeOffset(Operand offset, DataType key) {
        String refusal = "RANGE with offset PRECEDING/FOLLOWING is not supported for column type "
                + (key == Types.VARCHAR ? Types.TEXT : key);
        DataType wanted = switch (key) {
            case IntegerType _ -> offset.isUnknown() ? key : Types.INT8;
            case FloatType _ -> Types.FLOAT8;
            case NumericType _ -> key;
            default -> {
                if (!MOVED_BY_INTERVALS.contains(key)) {
                    throw new SqlException(FEATURE_NOT_SUPPORTED, refusal).at(offset.position());
                }
                yield Types.INTERVAL;
            }
        };
        if (!analysis.coercion.allows(offset.dataType(), wanted, CastContext.IMPLICIT)) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, refusal + " and offset type " + offset.dataType())
                    .hint("Cast the offset value to an appropriate type.")
                    .at(offset.position());
        }
        return analysis.coercion.implicit(offset, wanted);
    }

    private static SqlException error(String message, Window window) {
        return new SqlException(WINDOWING_ERROR, message).at(window.position());
    }
}
