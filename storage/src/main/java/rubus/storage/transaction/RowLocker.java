package rubus.storage.transaction;

/// A transaction's claim on a row version, as a member of a multixact.
public record RowLocker(long xid, Claim claim) {
    /// The four row locks from the weakest to the strongest, then the two kinds of change.
    public enum Claim {
        KEY_SHARE,
        SHARE,
        NO_KEY_EXCLUSIVE,
        EXCLUSIVE,
        NO_KEY_UPDATE,
        /// An update of a key, or a delete.
        UPDATE;

        public boolean isUpdate() {
            return this == NO_KEY_UPDATE || this == UPDATE;
        }
    }
}
