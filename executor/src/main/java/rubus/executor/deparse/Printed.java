package rubus.executor.deparse;

/// The text of an expression without parentheses around it, and how tightly it holds together.
record Printed(String text, Binding binding) {
    enum Binding {
        /// Needs no parentheses anywhere.
        ATOM,
        MULTIPLICATIVE,
        ADDITIVE,
        /// Any other operator, or a test such as `IS NULL`.
        OPERATOR,
        QUANTIFIED,
        NOT,
        AND,
        OR;

        static Binding ofInfix(String operator) {
            return switch (operator) {
                case "+", "-" -> ADDITIVE;
                case "*", "/", "%" -> MULTIPLICATIVE;
                default -> OPERATOR;
            };
        }
    }

    static Printed atom(String text) {
        return new Printed(text, Binding.ATOM);
    }

    /// Whether PostgreSQL's pretty form leaves the parentheses out. It keeps some that the grammar could do without.
    boolean standsBareIn(Binding parent, boolean isFirstOperand) {
        boolean inJunction = parent == Binding.AND || parent == Binding.OR;
        boolean inCondition = inJunction || parent == Binding.NOT;
        return switch (binding) {
            case ATOM -> true;
            case MULTIPLICATIVE -> inCondition || parent == Binding.ADDITIVE || (parent == binding && isFirstOperand);
            case ADDITIVE -> inCondition || (parent == binding && isFirstOperand);
            case OPERATOR -> inCondition;
            case QUANTIFIED -> false;
            case NOT, AND -> inJunction;
            case OR -> parent == Binding.OR;
        };
    }
}
