package rubus.executor.operator;

import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;

import rubus.storage.error.SqlException;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Transaction;

/// What a statement does on finding that another transaction has changed a row since its snapshot.
final class Conflicts {
    private static final String CONCURRENT_UPDATE = "could not serialize access due to concurrent update";

    private Conflicts() {}

    static SqlException concurrentUpdate() {
        return new SqlException(SERIALIZATION_FAILURE, CONCURRENT_UPDATE);
    }

    /// Returns if the statement may skip a deleted row or go on to an updated row's newest version, and throws if not.
    static void requireTolerated(WriteOutcome outcome, Transaction transaction) {
        boolean strict = transaction.isolation().keepsSnapshot();
        String problem = switch (outcome) {
            case DONE, SELF_MODIFIED, WOULD_BLOCK -> null;
            case UPDATED -> strict ? CONCURRENT_UPDATE : null;
            case DELETED -> strict ? "could not serialize access due to concurrent delete" : null;
            case MOVED ->
                "tuple to be locked was already moved to another partition or segment due to concurrent update";
        };
        if (problem != null) {
            throw new SqlException(SERIALIZATION_FAILURE, problem);
        }
    }
}
