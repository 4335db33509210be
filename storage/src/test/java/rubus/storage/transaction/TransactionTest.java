package rubus.storage.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import rubus.storage.engine.TestEngine;

@Timeout(60)
class TransactionTest {
    private final TestEngine server = new TestEngine();

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void aSnapshotKeepsSubtransactionsHiddenAfterTheirCommit() {
        Transaction writer = server.begin();
        Savepoint outer = writer.savepoint();
        long kept = writer.xid();
        Savepoint inner = writer.savepoint();
        long undone = writer.xid();
        writer.rollbackTo(inner);
        long retried = writer.xid();
        writer.release(outer);
        long other = commit(server.begin());
        Transaction reader = server.begin(Isolation.REPEATABLE_READ);
        assertThat(reader.statementSnapshot().runningXids()).containsExactly(writer.topXid());
        assertThat(List.of(kept, undone, retried, other))
                .filteredOn(writer::owns)
                .containsExactly(kept, retried);
        writer.commit();

        List<Long> all = List.of(kept, undone, retried, other);
        assertThat(all).filteredOn(reader.statementSnapshot()::seesCommitted).containsExactly(other);
        assertThat(all).filteredOn(reader.latestSnapshot()::seesCommitted).containsExactly(kept, retried, other);
        server.crashAndRecover();
        assertThat(all)
                .filteredOn(server.begin().latestSnapshot()::seesCommitted)
                .containsExactly(kept, retried, other);
    }

    @Test
    void rollsBackAHundredThousandNestedSavepoints() {
        Transaction transaction = server.begin();
        Savepoint first = transaction.savepoint();
        long[] xids = new long[100_000];
        for (int i = 0; i < xids.length; i++) {
            transaction.savepoint();
            xids[i] = transaction.xid();
        }
        assertThat(Arrays.stream(xids).allMatch(transaction::owns)).isTrue();
        transaction.rollbackTo(first);
        assertThat(Arrays.stream(xids).mapToObj(server.transactions()::status).distinct())
                .containsExactly(TransactionStatus.ABORTED);
        assertThat(server.engine().locks().list()).hasSize(2);
    }

    @Test
    void anOpenSnapshotHoldsTheHorizon() {
        Snapshot snapshot = server.begin().statementSnapshot();
        Snapshot copy = snapshot.copy();
        long xid = commit(server.begin());
        snapshot.close();
        assertThat(server.transactions().isBelowHorizon(xid)).isFalse();
        copy.close();
        assertThat(server.transactions().isBelowHorizon(xid)).isTrue();
    }

    @Test
    void anImportedSnapshotOutlivesItsName() {
        Transaction exporter = server.begin();
        String name = exporter.exportSnapshot();
        long later = commit(server.begin());
        Transaction importer = server.begin(Isolation.REPEATABLE_READ);
        importer.importSnapshot(name);
        exporter.commit();
        assertThat(importer.statementSnapshot().seesCommitted(later)).isFalse();
        assertThat(server.transactions().isBelowHorizon(later)).isFalse();
        assertThatThrownBy(() -> server.begin(Isolation.REPEATABLE_READ).importSnapshot(name))
                .hasMessageContaining("invalid snapshot identifier");
    }

    @Test
    void listenersHearOfTheirOwnSubtransaction() {
        List<String> heard = new ArrayList<>();
        Transaction transaction = server.begin();
        transaction.addListener(listener("top", heard));
        Savepoint savepoint = transaction.savepoint();
        transaction.addListener(listener("first", heard));
        transaction.addListener(listener("second", heard));
        transaction.rollbackTo(savepoint);
        transaction.addListener(listener("third", heard));
        transaction.commit();
        assertThat(heard).containsExactly("second aborted", "first aborted", "top committed", "third committed");
    }

    @Test
    void aMultiXactKeepsItsUpdaterThroughACrash() {
        RowLocker locker = new RowLocker(server.begin().xid(), RowLocker.Claim.KEY_SHARE);
        Transaction writer = server.begin();
        RowLocker updater = new RowLocker(writer.xid(), RowLocker.Claim.NO_KEY_UPDATE);
        int id = server.transactions().multiXacts().create(List.of(locker, updater));
        assertThat(server.transactions().multiXacts().members(id)).containsExactly(locker, updater);
        writer.commit();
        for (int crash = 0; crash < 2; crash++) {
            server.crashAndRecover();
            assertThat(server.transactions().multiXacts().members(id)).containsExactly(updater);
        }
        assertThat(server.transactions().multiXacts().create(List.of(locker))).isGreaterThan(id);
    }

    @Test
    void onlyCoordinatorTransactionsGetADistributedId() {
        Backend utility = server.connect();
        utility.setDistributed(false);
        long local = commit(utility.begin(Isolation.READ_COMMITTED));
        Transaction transaction = server.begin();
        long xid = transaction.xid();
        long distributed = transaction.backend().distributedXid();
        transaction.commit();
        server.crashAndRecover();
        assertThat(server.transactions().distributedXidOf(xid))
                .isEqualTo(distributed)
                .isPositive();
        assertThat(server.transactions().distributedXidOf(local)).isEqualTo(Xid.INVALID);
    }

    @Test
    void idsSkipTheSpecialValuesWhenTheyWrap() {
        long wrap = 1L << 32;
        try (TestEngine late = new TestEngine(TestEngine.smallConfig().withFirstXid(wrap - 1), new Random(1))) {
            List<Long> xids = List.of(commit(late.begin()), commit(late.begin()));
            assertThat(xids).containsExactly(wrap - 1, wrap + 3);
            late.close();
            late.open();
            assertThat(late.transactions().nextXid()).isEqualTo(wrap + 4);
            Snapshot snapshot = late.begin().statementSnapshot();
            assertThat(xids).allMatch(xid -> snapshot.seesCommitted(snapshot.widen(xid.intValue())));
        }
    }

    @Test
    void refusesNewIdsUntilOldOnesAreFrozen() {
        long first = commit(server.begin());
        server.transactions().store.xids.advanceTo(first + (1L << 31) - 3_000_000);
        Transaction transaction = server.begin();
        assertThatThrownBy(transaction::xid).hasMessageContaining("wraparound");
        server.transactions().advanceOldestXid(first + 1);
        assertThat(transaction.xid()).isGreaterThan(first);
        server.losePower();
    }

    @Test
    void trimsTheCommitLogBelowTheOldestId() {
        long boundary = 32L * 4032 * 32;
        try (TestEngine late = new TestEngine(TestEngine.smallConfig().withFirstXid(boundary - 1), new Random(1))) {
            commit(late.begin());
            long kept = commit(late.begin());
            late.engine().checkpoint();
            Path commitLog = TestEngine.DIRECTORY.resolve("pg_xact");
            assertThat(late.disk().list(commitLog)).hasSize(2);
            late.transactions().advanceOldestXid(kept);
            late.engine().checkpoint();
            late.crashAndRecover();
            assertThat(late.disk().list(commitLog)).containsExactly(commitLog.resolve("0001"));
            assertThat(late.transactions().status(kept)).isEqualTo(TransactionStatus.COMMITTED);
        }
    }

    private static long commit(Transaction transaction) {
        long xid = transaction.xid();
        transaction.commit();
        return xid;
    }

    private static TransactionListener listener(String name, List<String> heard) {
        return new TransactionListener() {
            @Override
            public void committed() {
                heard.add(name + " committed");
            }

            @Override
            public void aborted() {
                heard.add(name + " aborted");
            }
        };
    }
}
