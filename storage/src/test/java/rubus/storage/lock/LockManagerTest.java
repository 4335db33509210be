package rubus.storage.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import rubus.storage.error.Cancellation;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

@Timeout(60)
class LockManagerTest {
    private static final LockTag FIRST = new LockTag.Relation(5, 1);
    private static final LockTag SECOND = new LockTag.Relation(5, 2);
    private static final long AN_HOUR = 3_600_000;

    private final LockManager manager = new LockManager();
    private final LockOwner a = owner(1);
    private final LockOwner b = owner(2);
    private final LockOwner c = owner(3);

    @Test
    void conflictsAreSymmetric() {
        for (LockMode one : LockMode.values()) {
            for (LockMode other : LockMode.values()) {
                assertThat(one.conflictsWith(other)).isEqualTo(other.conflictsWith(one));
            }
        }
    }

    @Test
    void aStrongLockWaitsForTheFastPathAndLaterRequestsQueueBehindIt() {
        a.lockForTransaction(FIRST, LockMode.ACCESS_SHARE, true);
        assertThat(manager.list()).allMatch(LockStatus::fastPath);
        CompletableFuture<Void> strong = request(b, FIRST, LockMode.ACCESS_EXCLUSIVE);
        CompletableFuture<Void> weak = request(c, FIRST, LockMode.ACCESS_SHARE);
        assertThat(manager.blockingPids(2)).containsExactly(1);
        assertThat(manager.blockingPids(3)).containsExactly(2);
        assertThat(a.lockForTransaction(FIRST, LockMode.ROW_EXCLUSIVE, false)).isEqualTo(LockOwner.Grant.ACQUIRED);
        a.endTransaction();
        strong.join();
        b.endTransaction();
        weak.join();
        c.endTransaction();
        assertThat(manager.list()).isEmpty();
        assertThat(manager.isFastPathOpen(new LockTag.Relation(5, 1))).isTrue();
    }

    @Test
    void theRequestThatClosesACycleIsTheVictim() {
        a.lockForTransaction(FIRST, LockMode.EXCLUSIVE, true);
        b.lockForTransaction(SECOND, LockMode.EXCLUSIVE, true);
        CompletableFuture<Void> survivor = request(a, SECOND, LockMode.SHARE);
        b.setDeadlockTimeout(1);
        assertThatThrownBy(() -> b.lockForTransaction(FIRST, LockMode.SHARE, true))
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.fields()).containsEntry(ErrorField.DETAIL, """
                                Process 2 waits for ShareLock on relation 1 of database 5; blocked by process 1.
                                Process 1 waits for ShareLock on relation 2 of database 5; blocked by process 2."""));
        b.endTransaction();
        survivor.join();
    }

    @Test
    void aCycleThroughQueueOrderIsBrokenWithoutAVictim() {
        a.lockForTransaction(FIRST, LockMode.ACCESS_SHARE, true);
        c.lockForTransaction(SECOND, LockMode.ACCESS_EXCLUSIVE, true);
        CompletableFuture<Void> strong = request(b, FIRST, LockMode.ACCESS_EXCLUSIVE);
        CompletableFuture<Void> passing = request(c, FIRST, LockMode.ACCESS_SHARE);
        a.setDeadlockTimeout(1);
        CompletableFuture<Void> closing = request(a, SECOND, LockMode.ACCESS_SHARE);
        passing.join();
        c.endTransaction();
        closing.join();
        a.endTransaction();
        strong.join();
        assertThat(manager.list()).filteredOn(lock -> lock.tag().equals(FIRST)).hasSize(1);
    }

    @Test
    void aWaitEndsByTimeoutOrCancellation() {
        a.lockForTransaction(FIRST, LockMode.ACCESS_SHARE, true);
        b.setLockTimeout(1);
        assertThatThrownBy(() -> b.lockForTransaction(FIRST, LockMode.ACCESS_EXCLUSIVE, true))
                .hasMessageContaining("lock timeout");
        CompletableFuture<Void> cancelled = request(c, FIRST, LockMode.ACCESS_EXCLUSIVE);
        c.cancellation().cancel(SqlState.QUERY_CANCELED, "cancelled");
        assertThatThrownBy(cancelled::join).hasRootCauseMessage("cancelled");
        assertThat(b.lockForTransaction(FIRST, LockMode.ROW_SHARE, false)).isEqualTo(LockOwner.Grant.ACQUIRED);
    }

    @Test
    void sessionLocksAreCountedAndOutliveMarksAndTransactions() {
        long mark = a.mark();
        a.lockForSession(FIRST, LockMode.EXCLUSIVE, true);
        a.lockForSession(FIRST, LockMode.EXCLUSIVE, true);
        a.lockForTransaction(FIRST, LockMode.EXCLUSIVE, true);
        a.lockForTransaction(SECOND, LockMode.EXCLUSIVE, true);
        a.releaseSince(mark);
        assertThat(b.lockForTransaction(SECOND, LockMode.EXCLUSIVE, false)).isEqualTo(LockOwner.Grant.ACQUIRED);
        a.endTransaction();
        assertThat(a.unlockForSession(FIRST, LockMode.EXCLUSIVE)).isTrue();
        assertThat(b.lockForTransaction(FIRST, LockMode.EXCLUSIVE, false)).isEqualTo(LockOwner.Grant.REFUSED);
        assertThat(a.unlockForSession(FIRST, LockMode.EXCLUSIVE)).isTrue();
        assertThat(a.unlockForSession(FIRST, LockMode.EXCLUSIVE)).isFalse();
        assertThat(b.lockForTransaction(FIRST, LockMode.EXCLUSIVE, false)).isEqualTo(LockOwner.Grant.ACQUIRED);
    }

    @Test
    void waitingForHoldersDoesNotKeepNewOnesOut() {
        a.lockForTransaction(FIRST, LockMode.ROW_EXCLUSIVE, true);
        CompletableFuture<Void> waiting = blocked(b, () -> b.waitForHolders(FIRST, LockMode.SHARE));
        assertThat(b.awaitedLock()).isEqualTo(a.virtualTransaction());
        assertThat(c.lockForTransaction(FIRST, LockMode.ROW_EXCLUSIVE, false)).isEqualTo(LockOwner.Grant.ACQUIRED);
        a.endTransaction();
        waiting.join();
    }

    private LockOwner owner(int pid) {
        LockOwner owner = manager.register(pid, new Cancellation());
        owner.setDeadlockTimeout(AN_HOUR);
        owner.beginTransaction();
        return owner;
    }

    private static CompletableFuture<Void> request(LockOwner owner, LockTag tag, LockMode mode) {
        return blocked(owner, () -> owner.lockForTransaction(tag, mode, true));
    }

    /// Returns once the action is waiting.
    private static CompletableFuture<Void> blocked(LockOwner owner, Runnable action) {
        CompletableFuture<Void> result =
                CompletableFuture.runAsync(action, Thread.ofPlatform().daemon()::start);
        while (owner.awaitedLock() == null) {
            assertThat(result).isNotDone();
            Thread.onSpinWait();
        }
        return result;
    }
}
