package rubus.executor.logical;

import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How the parts of one expression were written, where its tree no longer tells. An expression that the catalog keeps
/// needs this to be printed as PostgreSQL prints it.
///
/// It goes by the identity of nodes, so it holds only for the very tree that analysis made.
public final class Spellings {
    public sealed interface Spelling {}

    /// A cast that nobody wrote.
    public record Implicit() implements Spelling {}

    /// `CURRENT_DATE` and its kin.
    public record Keyword(String text) implements Spelling {}

    /// `operand IS TRUE` and its kin.
    public record Test(Expression operand, String words) implements Spelling {}

    /// `left IS NOT DISTINCT FROM right`.
    public record Alike(Expression left, Expression right) implements Spelling {}

    public record NullIf(List<Expression> operands) implements Spelling {}

    /// `CASE operand WHEN ...`.
    public record SimpleCase(Expression operand) implements Spelling {}

    /// A call that may have come from special syntax, such as `TRIM(BOTH FROM x)`.
    public record SpecialCall() implements Spelling {}

    /// A function that was called by its name, though it may be an operator's too.
    ///
    /// @param written how many of its leading arguments do not stand for defaults
    public record NamedCall(int written) implements Spelling {}

    private final @Nullable IdentityHashMap<Expression, Spelling> byNode;

    private Spellings(@Nullable IdentityHashMap<Expression, Spelling> byNode) {
        this.byNode = byNode;
    }

    public static Spellings kept() {
        return new Spellings(new IdentityHashMap<>());
    }

    public static Spellings ignored() {
        return new Spellings(null);
    }

    public boolean areKept() {
        return byNode != null;
    }

    /// Returns the node.
    public Expression note(Expression node, Spelling spelling) {
        if (byNode != null) {
            byNode.put(node, spelling);
        }
        return node;
    }

    public @Nullable Spelling of(Expression node) {
        return byNode == null ? null : byNode.get(node);
    }
}
