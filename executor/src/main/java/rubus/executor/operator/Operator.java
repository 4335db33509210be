package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// One stage of a pipeline.
///
/// The calls come in this order: [#open]; then [#poll] until it returns null, [#push], and again, for as long as there
/// is input; [#finish]; [#poll] until null; [#close]. A close may come at any point, also twice or without an open.
interface Operator {
    default void open() {}

    /// Comes before any input is read, for the last operator first.
    default void prepare() {}

    /// Takes a batch, which stays valid until [#poll] returns null.
    void push(Batch input);

    /// Says that no more input will come.
    default void finish() {}

    /// Some rows, valid until the next call; or null if there are none without more input.
    @Nullable
    Batch poll();

    /// Whether more input would make no difference.
    default boolean isSatisfied() {
        return false;
    }

    /// Gives back memory and files.
    default void close() {}
}
