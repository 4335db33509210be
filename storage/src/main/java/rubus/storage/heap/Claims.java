package rubus.storage.heap;

import rubus.storage.table.RowLockMode;
import rubus.storage.transaction.RowLocker.Claim;
import rubus.storage.transaction.TransactionStatus;

/// How the claims in a tuple's xmax relate to the row lock modes. An update holds a lock as well as making a change.
final class Claims {
    private Claims() {}

    static Claim of(RowLockMode mode, boolean isUpdate) {
        return switch (mode) {
            case KEY_SHARE -> Claim.KEY_SHARE;
            case SHARE -> Claim.SHARE;
            case NO_KEY_UPDATE -> isUpdate ? Claim.NO_KEY_UPDATE : Claim.NO_KEY_EXCLUSIVE;
            case UPDATE -> isUpdate ? Claim.UPDATE : Claim.EXCLUSIVE;
        };
    }

    static RowLockMode modeOf(Claim claim) {
        return switch (claim) {
            case KEY_SHARE -> RowLockMode.KEY_SHARE;
            case SHARE -> RowLockMode.SHARE;
            case NO_KEY_EXCLUSIVE, NO_KEY_UPDATE -> RowLockMode.NO_KEY_UPDATE;
            case EXCLUSIVE, UPDATE -> RowLockMode.UPDATE;
        };
    }

    static RowLockMode stronger(RowLockMode one, RowLockMode other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    /// Whether a claim still counts. A lock ends with its transaction; an update that committed is for good.
    static boolean isInForce(Claim claim, TransactionStatus status) {
        return status == TransactionStatus.IN_PROGRESS || (status == TransactionStatus.COMMITTED && claim.isUpdate());
    }
}
