package rubus.executor.syntax.query;

import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.WindowElement;
import net.sf.jsqlparser.expression.WindowOffset;
import net.sf.jsqlparser.expression.operators.arithmetic.Concat;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.Window;

/// Turns the library's expressions into ours. Its nodes are taken as `Object`, for each must be checked anyway.
final class ExpressionConverter {
    private final Pieces pieces;
    private final StatementConverter statements;

    ExpressionConverter(Pieces pieces, StatementConverter statements) {
        this.pieces = pieces;
        this.statements = statements;
    }

    /// The library has null for most lists that are empty.
    static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    ValueExpression expression(Object node) {
        return node instanceof CaseExpression parsed ? caseExpression(parsed) : Chain.build(elements(node));
    }

    @Nullable
    ValueExpression optional(@Nullable Object node) {
        return node == null ? null : expression(node);
    }

    List<ValueExpression> expressions(@Nullable List<?> nodes) {
        List<ValueExpression> expressions = new ArrayList<>();
        for (Object node : orEmpty(nodes)) {
            expressions.add(expression(node));
        }
        return List.copyOf(expressions);
    }

    /// The piece that a node stands for or calls, if it is not a chain.
    @Nullable
    Piece piece(Object node) {
        return switch (node) {
            case Column column -> pieces.get(column.getColumnName());
            case Function call -> pieces.get(call.getName());
            case AnalyticExpression call -> pieces.get(call.getName());
            default -> null;
        };
    }

    Piece.Arguments arguments(Object node) {
        return switch (node) {
            case Function call -> callArguments(call);
            case AnalyticExpression call ->
                new Piece.Arguments(List.of(), false, List.of(), null, window(call.getWindowDefinition()));
            default -> Piece.Arguments.NONE;
        };
    }

    SortKey sortKey(OrderByElement element) {
        List<Chain.Element> chain = elements(element.getExpression());
        return Pieces.expect(chain.removeLast().piece(), Piece.Direction.class).of(Chain.build(chain));
    }

    Window window(WindowDefinition definition) {
        WindowElement frame = definition.getWindowElement();
        return new Window(
                null,
                expressions(definition.getPartitionExpressionList()),
                sortKeys(definition.getOrderByElements()),
                frame == null ? null : frame(frame),
                false,
                0);
    }

    private List<SortKey> sortKeys(@Nullable List<OrderByElement> elements) {
        return orEmpty(elements).stream().map(this::sortKey).toList();
    }

    /// A chain leans to the left, so it is walked from its end, without recursion.
    private List<Chain.Element> elements(Object chain) {
        List<Object> nodes = new ArrayList<>();
        Object rest = chain;
        while (rest instanceof Concat link) {
            nodes.add(link.getRightExpression());
            rest = link.getLeftExpression();
        }
        nodes.add(rest);
        List<Chain.Element> elements = new ArrayList<>(nodes.size());
        for (Object node : nodes.reversed()) {
            elements.add(new Chain.Element(Pieces.expect(piece(node), Piece.class), arguments(node)));
        }
        return elements;
    }

    private Piece.Arguments callArguments(Function call) {
        List<?> parameters = orEmpty(call.getParameters());
        Object only = parameters;
        while (only instanceof List<?> list && list.size() == 1) {
            only = list.getFirst();
        }
        if (piece(only) instanceof Piece.Items(List<ValueExpression> values)) {
            return new Piece.Arguments(values, false, List.of(), null, null);
        }
        return only instanceof Select select
                ? new Piece.Arguments(List.of(), false, List.of(), statements.query(select), null)
                : new Piece.Arguments(
                        expressions(parameters), call.isDistinct(), sortKeys(call.getOrderByElements()), null, null);
    }

    private ValueExpression caseExpression(CaseExpression parsed) {
        return new ValueExpression.Case(
                optional(parsed.getSwitchExpression()),
                parsed.getWhenClauses().stream()
                        .map(when -> new ValueExpression.When(
                                expression(when.getWhenExpression()), expression(when.getThenExpression()), 0))
                        .toList(),
                optional(parsed.getElseExpression()),
                0);
    }

    private Window.Frame frame(WindowElement frame) {
        boolean between = frame.getRange() != null;
        Window.Bound start = bound(between ? frame.getRange().getStart() : frame.getOffset());
        Window.Bound end =
                between ? bound(frame.getRange().getEnd()) : new Window.Bound(Window.BoundKind.CURRENT_ROW, null);
        Window.Exclusion exclusion = frame.getExclusion() == null
                ? Window.Exclusion.NO_OTHERS
                : Window.Exclusion.valueOf(frame.getExclusion().name());
        return new Window.Frame(Window.Unit.valueOf(frame.getType().name()), start, end, exclusion);
    }

    private Window.Bound bound(WindowOffset bound) {
        ValueExpression offset = optional(bound.getExpression());
        Window.BoundKind kind = switch (bound.getType()) {
            case PRECEDING -> offset == null ? Window.BoundKind.UNBOUNDED_PRECEDING : Window.BoundKind.PRECEDING;
            case FOLLOWING -> offset == null ? Window.BoundKind.UNBOUNDED_FOLLOWING : Window.BoundKind.FOLLOWING;
            case CURRENT -> Window.BoundKind.CURRENT_ROW;
            case EXPR -> throw Pieces.unexpected();
        };
        return new Window.Bound(kind, offset);
    }
}
