package rubus.storage.transaction;

/// Whether a transaction's commit has to wait for the disk. It has to once the transaction's id has been asked for
/// outside a [waiver][#waiveIf], so a write that nobody has thought about is durable.
public final class Durability {
    /// Closing it ends the waiver.
    public interface Waiver extends AutoCloseable {
        @Override
        void close();
    }

    private static final Waiver NONE = () -> {};

    private int waivers;
    private boolean isRequired;

    Durability() {}

    /// Marks the writes until the result is closed as ones that a crash may lose, if `isExpendable`.
    public Waiver waiveIf(boolean isExpendable) {
        if (!isExpendable) {
            return NONE;
        }
        waivers++;
        return () -> waivers--;
    }

    /// Makes the commit durable, whatever has been waived.
    public void require() {
        isRequired = true;
    }

    boolean isRequired() {
        return isRequired;
    }

    void noteWrite() {
        isRequired |= waivers == 0;
    }
}
