package rubus.executor.syntax.query;

/// PostgreSQL's levels of operator precedence, from the loosest to the tightest.
enum Precedence {
    /// `name => value`
    ARGUMENT_NAME,
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    /// BETWEEN, IN, LIKE, ILIKE and SIMILAR TO
    PATTERN,
    ESCAPE,
    /// Every operator that has no level of its own.
    OTHER,
    ADDITION,
    MULTIPLICATION,
    EXPONENTIATION,
    TIME_ZONE,
    COLLATE,
    SIGN,
    /// Casts, subscripts, fields, and the clauses that follow a call.
    SUFFIX;

    static Precedence ofInfix(String operator) {
        return switch (operator) {
            case "<", ">", "=", "<=", ">=", "<>" -> COMPARISON;
            case "+", "-" -> ADDITION;
            case "*", "/", "%" -> MULTIPLICATION;
            case "^" -> EXPONENTIATION;
            default -> OTHER;
        };
    }

    /// Whether `a op b op c` is allowed.
    boolean associates() {
        return this != IS && this != COMPARISON && this != PATTERN;
    }

    boolean isTighterThan(Precedence other) {
        return compareTo(other) > 0;
    }
}
