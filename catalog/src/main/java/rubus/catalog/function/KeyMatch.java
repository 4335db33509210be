package rubus.catalog.function;

/// How far the keys of a comparison's arguments, each written by its own type, can stand in for the comparison.
public enum KeyMatch {
    /// Not at all.
    NONE,
    /// Comparing the keys finds every pair that the comparison is true of and maybe more, so it must still be applied.
    LOSSY,
    /// Comparing the keys gives the comparison's answer.
    EXACT
}
