package rubus.executor.routine.frame;

/// A variable. Its [#value] is always the same vector.
public sealed interface Holder extends Place permits Cell, RecordCell {
    String name();

    /// Makes it NULL, whatever its constraints say.
    void clear();
}
