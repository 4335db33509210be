package rubus.executor.syntax.query;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.syntax.tree.ValueExpression;

/// Builds a tree from a flat run of operands and operators, by precedence climbing.
final class Chain {
    record Element(Piece piece, Piece.Arguments arguments) {}

    private final List<Element> elements;
    private int next;

    private Chain(List<Element> elements) {
        this.elements = elements;
    }

    static ValueExpression build(List<Element> elements) {
        return new Chain(elements).tighterThan(Precedence.ARGUMENT_NAME);
    }

    private ValueExpression tighterThan(Precedence floor) {
        ValueExpression left = operand();
        while (peek() instanceof Piece.Link link && link.precedence().isTighterThan(floor)) {
            Piece.Arguments arguments = elements.get(next++).arguments();
            left = switch (link) {
                case Piece.Postfix postfix -> postfix.build().apply(left, arguments);
                case Piece.Infix infix -> infix.build().combine(left, arguments, rightOperand(infix.precedence()));
                case Piece.Junction junction -> junction(left, junction);
                case Piece.Prefix _ -> throw Pieces.unexpected();
            };
        }
        return left;
    }

    private ValueExpression operand() {
        Element element = elements.get(next++);
        if (element.piece() instanceof Piece.Prefix prefix) {
            return prefix.build().apply(tighterThan(prefix.precedence()));
        }
        return Pieces.expect(element.piece(), Piece.Operand.class).build().apply(element.arguments());
    }

    private ValueExpression rightOperand(Precedence level) {
        ValueExpression right = tighterThan(level);
        if (!level.associates() && peek() instanceof Piece.Infix following && following.precedence() == level) {
            throw following.token().syntaxError();
        }
        return right;
    }

    private ValueExpression junction(ValueExpression first, Piece.Junction junction) {
        Precedence level = junction.precedence();
        List<ValueExpression> operands = new ArrayList<>(List.of(first, tighterThan(level)));
        while (peek() instanceof Piece.Junction following && following.precedence() == level) {
            next++;
            operands.add(tighterThan(level));
        }
        return level == Precedence.AND
                ? new ValueExpression.And(List.copyOf(operands), junction.position())
                : new ValueExpression.Or(List.copyOf(operands), junction.position());
    }

    private Piece peek() {
        return next < elements.size() ? elements.get(next).piece() : Piece.Mark.NOTHING;
    }
}
