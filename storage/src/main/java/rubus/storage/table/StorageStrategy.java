package rubus.storage.table;

/// What may be done to a column's value to make its row fit, as `ALTER COLUMN ... SET STORAGE` names it.
public enum StorageStrategy {
    /// Nothing.
    PLAIN('p'),
    /// Move it out of line, uncompressed.
    EXTERNAL('e'),
    /// Compress it, and if that is not enough move it out of line.
    EXTENDED('x'),
    /// Compress it, and move it out of line only as a last resort.
    MAIN('m');

    private final char code;

    StorageStrategy(char code) {
        this.code = code;
    }

    /// The strategy with this code in `attstorage`.
    public static StorageStrategy of(char code) {
        for (StorageStrategy strategy : values()) {
            if (strategy.code == code) {
                return strategy;
            }
        }
        throw new IllegalArgumentException("no storage strategy has the code " + code);
    }

    public char code() {
        return code;
    }
}
