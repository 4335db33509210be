package rubus.storage.appendoptimized.block;

import rubus.storage.error.SqlException;

/// Raised by code that finds bytes wrong and does not know where they came from. A [BlockReader] adds that.
final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    Damage(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    static void unless(boolean sound, String reason) {
        if (!sound) {
            throw new Damage(reason);
        }
    }

    SqlException at(BlockFile file, long offset) {
        return Block.damaged(file, offset, reason);
    }
}
