package rubus.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Remembers a number for each slot of a dictionary vector, for as long as batches keep showing the same slots.
public final class SlotMemo {
    public static final int UNKNOWN = Integer.MIN_VALUE;

    private int[] numbers = new int[0];
    private @Nullable Vector owner;
    private int generation;
    private int slotCount;

    /// The numbers by slot, for the caller to read and to fill in.
    public int[] numbersFor(Vector values) {
        if (owner != values.owner || generation != values.owner.generation() || slotCount < values.slotCount()) {
            owner = values.owner;
            generation = owner.generation();
            slotCount = values.slotCount();
            numbers = numbers.length < slotCount ? new int[slotCount] : numbers;
            Arrays.fill(numbers, 0, slotCount, UNKNOWN);
        }
        return numbers;
    }

    public void forget() {
        owner = null;
        if (numbers.length > Batch.MAX_ROWS) {
            numbers = new int[0];
        }
    }
}
