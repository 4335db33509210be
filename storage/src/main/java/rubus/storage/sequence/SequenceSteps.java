package rubus.storage.sequence;

/// The values that a counter goes through.
///
/// @param cycles whether it starts again at one end when it would pass the other
public record SequenceSteps(long increment, long minimum, long maximum, boolean cycles) {
    /// The end from which the counter moves away.
    public long origin() {
        return increment > 0 ? minimum : maximum;
    }

    /// How many of `wanted` steps can be taken from a value without passing the end.
    long stepsFrom(long value, long wanted) {
        long room = increment > 0 ? maximum - value : value - minimum;
        long steps = Long.divideUnsigned(room, increment > 0 ? increment : -increment);
        return Long.compareUnsigned(steps, wanted) < 0 ? steps : wanted;
    }
}
