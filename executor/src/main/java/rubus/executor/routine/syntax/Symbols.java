package rubus.executor.routine.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The variables that are in sight at one place in a body, innermost first. It is immutable.
public final class Symbols {
    /// A variable, and how many parts of a dotted name it took to find it. The others name fields.
    public record Match(Symbol symbol, int parts) {}

    private final @Nullable Symbols outer;
    private final String name;

    /// Null where a block begins. The name is then its label, or empty.
    private final @Nullable Symbol symbol;

    private Symbols(@Nullable Symbols outer, String name, @Nullable Symbol symbol) {
        this.outer = outer;
        this.name = name;
        this.symbol = symbol;
    }

    /// The outermost block, which is labelled with the routine's name and holds its parameters.
    public static Symbols ofRoutine(String name) {
        return new Symbols(null, name, null);
    }

    public Symbols with(String alias, Symbol variable) {
        return new Symbols(this, alias, variable);
    }

    public Symbols with(Symbol variable) {
        return with(variable.name(), variable);
    }

    Symbols inBlock(String label) {
        return new Symbols(this, label, null);
    }

    /// Whether the innermost block has a variable of this name.
    boolean declares(String wanted) {
        return inBlock(this, wanted) != null;
    }

    /// What a dotted name may begin with: `variable` or `label.variable`, from the innermost block outwards.
    public List<Match> matches(List<String> parts) {
        List<Match> matches = new ArrayList<>();
        Symbols blockEnd = this;
        for (Symbols entry = this; entry != null; entry = entry.outer) {
            boolean named = entry.name.equals(parts.getFirst());
            if (entry.symbol != null && named) {
                matches.add(new Match(entry.symbol, 1));
            } else if (entry.symbol == null) {
                Symbol qualified = named && parts.size() > 1 ? inBlock(blockEnd, parts.get(1)) : null;
                if (qualified != null) {
                    matches.add(new Match(qualified, 2));
                }
                blockEnd = entry.outer;
            }
        }
        return matches;
    }

    /// The variable that the whole of a name stands for.
    public @Nullable Symbol find(List<String> parts) {
        return matches(parts).stream()
                .filter(match -> match.parts == parts.size())
                .map(Match::symbol)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Symbol inBlock(@Nullable Symbols blockEnd, String wanted) {
        for (Symbols entry = blockEnd; entry != null && entry.symbol != null; entry = entry.outer) {
            if (entry.name.equals(wanted)) {
                return entry.symbol;
            }
        }
        return null;
    }
}
