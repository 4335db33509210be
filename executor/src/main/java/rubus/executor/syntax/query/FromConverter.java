package rubus.executor.syntax.query;

import static rubus.executor.syntax.query.ExpressionConverter.orEmpty;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.FromItem;

/// Turns the library's flat list of joins, commas included, into one tree for each item of FROM.
final class FromConverter {
    /// A join that has its left side and waits for its condition.
    private record OpenJoin(FromItem.JoinKind kind, FromItem left) {}

    private final Pieces pieces;
    private final ExpressionConverter expressions;

    FromConverter(Pieces pieces, ExpressionConverter expressions) {
        this.pieces = pieces;
        this.expressions = expressions;
    }

    /// A condition belongs to the nearest join that has none, which is how `a JOIN b JOIN c ON x ON y` nests.
    List<FromItem> items(@Nullable Object first, @Nullable List<Join> joins) {
        if (first == null) {
            return List.of();
        }
        List<FromItem> items = new ArrayList<>();
        Deque<OpenJoin> open = new ArrayDeque<>();
        FromItem current = item(first);
        for (Join join : orEmpty(joins)) {
            FromItem right = item(join.getFromItem());
            if (join.isSimple()) {
                items.add(current);
                current = right;
            } else if (join.isCross() || join.isNatural()) {
                FromItem.JoinCondition implied =
                        join.isCross() ? new FromItem.JoinCondition.Cross() : new FromItem.JoinCondition.Natural();
                current = new FromItem.Join(kind(join), current, right, implied, null);
            } else {
                open.push(new OpenJoin(kind(join), current));
                current = right;
            }
            for (Object condition : join.getOnExpressions()) {
                OpenJoin closed = open.pop();
                current = new FromItem.Join(closed.kind(), closed.left(), current, condition(condition), null);
            }
        }
        items.add(current);
        return List.copyOf(items);
    }

    private FromItem item(Object node) {
        return switch (node) {
            case Table table ->
                pieces.get(table.getName(), Piece.Source.class).build().apply(Piece.Arguments.NONE);
            case TableFunction source ->
                pieces.get(source.getFunction().getName(), Piece.Source.class)
                        .build()
                        .apply(expressions.arguments(source.getFunction()));
            case ParenthesedFromItem group -> group(group);
            default -> throw Pieces.unexpected();
        };
    }

    private FromItem group(ParenthesedFromItem group) {
        FromItem.Join join =
                Pieces.expect(items(group.getFromItem(), group.getJoins()).getFirst(), FromItem.Join.class);
        if (group.getAlias() == null) {
            return join;
        }
        FromItem.Alias alias =
                pieces.get(group.getAlias().getName(), Piece.JoinAlias.class).alias();
        return new FromItem.Join(join.kind(), join.left(), join.right(), join.condition(), alias);
    }

    private FromItem.JoinCondition condition(Object node) {
        return expressions.piece(node) instanceof Piece.JoinUsing using
                ? using.condition()
                : new FromItem.JoinCondition.On(expressions.expression(node));
    }

    private static FromItem.JoinKind kind(Join join) {
        if (join.isLeft() || join.isRight()) {
            return join.isLeft() ? FromItem.JoinKind.LEFT : FromItem.JoinKind.RIGHT;
        }
        return join.isFull() ? FromItem.JoinKind.FULL : FromItem.JoinKind.INNER;
    }
}
