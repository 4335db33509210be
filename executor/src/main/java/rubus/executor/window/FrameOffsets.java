package rubus.executor.window;

import rubus.executor.logical.Expression;
import rubus.storage.vector.Vector;

/// Evaluates the offsets of frames.
@FunctionalInterface
public interface FrameOffsets {
    /// The value is in row 0.
    Vector of(Expression offset);
}
