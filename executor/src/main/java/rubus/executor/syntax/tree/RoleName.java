package rubus.executor.syntax.tree;

/// A role as a statement names it.
///
/// @param name as written, also for the kinds that are keywords
public record RoleName(Kind kind, String name) {
    public enum Kind {
        NAMED,
        PUBLIC,
        CURRENT_USER,
        SESSION_USER
    }

    public static RoleName named(String name) {
        return new RoleName(Kind.NAMED, name);
    }
}
