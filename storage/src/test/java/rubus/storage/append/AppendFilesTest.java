package rubus.storage.append;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rubus.storage.engine.TestEngine;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Savepoint;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Bytes;

/// The numbers are those of the package's invariants.
class AppendFilesTest {
    private static final RelationFile RELATION = new RelationFile(0, 5, 20_000);
    private static final int LARGE = 3 * AppendFile.LOGGED_BYTES;

    private final TestEngine server = new TestEngine();
    private final Random random = new Random(1);

    @BeforeEach
    void createRelation() {
        Transaction transaction = server.begin();
        family().create(transaction);
        transaction.commit();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    /// Invariant 1.
    @Test
    void smallAndLargeWritesSurviveTheirCommit() {
        byte[] small = commitWrite(".1", 100);
        long logBefore = server.engine().walPosition();
        byte[] large = commitWrite(".2", LARGE);
        assertThat(server.engine().walPosition() - logBefore).isLessThan(1000);

        server.crashAndRecover();
        assertThat(contents(".1")).isEqualTo(small);
        assertThat(contents(".2")).isEqualTo(large);
    }

    @Test
    void zerosTakeNoRoomInTheLog() {
        byte[] bitmap = new byte[100_003];
        for (int at : new int[] {0, 7, 8, 5000, 99_999, 100_002}) {
            bitmap[at] = (byte) (at | 1);
        }
        Transaction aborted = server.begin();
        write(aborted, ".1", bitmap.length);
        aborted.abort();
        long logBefore = server.engine().walPosition();
        Transaction transaction = server.begin();
        family().file(".1").write(transaction, 0, Bytes.of(bitmap));
        transaction.commit();
        assertThat(server.engine().walPosition() - logBefore).isLessThan(1000);

        server.crashAndRecover();
        assertThat(contents(".1")).isEqualTo(bitmap);
    }

    /// Invariant 2.
    @Test
    void replayOfAnAbortedWriteDoesNotSpoilALargeOneInItsPlace() {
        Transaction aborted = server.begin();
        write(aborted, ".1", 100);
        aborted.abort();
        byte[] large = commitWrite(".1", LARGE);

        server.crashAndRecover();
        assertThat(contents(".1")).isEqualTo(large);
    }

    /// Invariant 2.
    @Test
    void replayOfATruncationOrRemovalDoesNotSpoilALaterLargeWrite() {
        commitWrite(".1", LARGE);
        commitWrite(".2", LARGE);
        family().file(".1").truncate(0);
        family().file(".2").remove();
        byte[] first = commitWrite(".1", LARGE);
        byte[] second = commitWrite(".2", LARGE);

        server.crashAndRecover();
        assertThat(contents(".1")).isEqualTo(first);
        assertThat(contents(".2")).isEqualTo(second);
    }

    /// Invariants 3 and 4.
    @Test
    void aNewFileOutlivesACheckpointAndACrashOnlyIfItsCreatorCommits() {
        Transaction kept = server.begin();
        Transaction lost = server.begin();
        family().file("_parts/1").create(kept);
        byte[] small = write(kept, "_parts/1", 100);
        family().file("_parts/2").create(lost);
        write(lost, "_parts/2", 100);
        server.engine().checkpoint();
        kept.commit();
        family().file("_parts/3").create(lost);
        write(lost, "_parts/3", LARGE);
        family().file("_parts/4").create(lost);
        write(lost, "_parts/4", 100);

        server.kill();
        server.open();
        assertThat(family().list("_parts")).containsExactly("1");
        assertThat(contents("_parts/1")).isEqualTo(small);
    }

    @Test
    void theNameOfAFileThatWasRolledBackCanBeUsedAgain() {
        Transaction transaction = server.begin();
        Savepoint savepoint = transaction.savepoint();
        family().file("_parts/1").create(transaction);
        write(transaction, "_parts/1", LARGE);
        transaction.rollbackTo(savepoint);
        assertThat(family().list("_parts")).isEmpty();
        family().file("_parts/1").create(transaction);
        byte[] second = write(transaction, "_parts/1", LARGE);
        transaction.commit();

        server.crashAndRecover();
        assertThat(contents("_parts/1")).isEqualTo(second);
    }

    @Test
    void aRetiredFileStaysWhileASnapshotIsOlder() {
        commitWrite("_parts/1", 100);
        commitWrite("_parts/2", 100);
        Snapshot old = server.begin().statementSnapshot();
        retire("_parts/1");
        server.engine().appendFiles().removeRetired();
        assertThat(family().list("_parts")).containsExactly("1", "2");

        old.close();
        server.engine().appendFiles().removeRetired();
        assertThat(family().list("_parts")).containsExactly("2");

        server.begin().statementSnapshot();
        retire("_parts/2");
        server.engine().checkpoint();
        server.crashAndRecover();
        assertThat(family().list("_parts")).isEmpty();
    }

    @Test
    void everyFileGoesWithItsRelation() {
        commitWrite(".1", 100);
        commitWrite("_parts/1", 100);
        Transaction transaction = server.begin();
        family().drop(transaction);
        transaction.commit();
        assertThat(databaseFiles()).isEmpty();

        server.crashAndRecover();
        assertThat(databaseFiles()).isEmpty();
    }

    private List<Path> databaseFiles() {
        return server.disk().list(TestEngine.DIRECTORY.resolve("segments/0/base/5"));
    }

    private FileFamily family() {
        return server.engine().appendFiles().of(RELATION);
    }

    private void retire(String suffix) {
        Transaction transaction = server.begin();
        family().file(suffix).retire(transaction);
        transaction.commit();
    }

    private byte[] commitWrite(String suffix, int length) {
        Transaction transaction = server.begin();
        byte[] bytes = write(transaction, suffix, length);
        transaction.commit();
        return bytes;
    }

    private byte[] write(Transaction transaction, String suffix, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        family().file(suffix).write(transaction, 0, Bytes.of(bytes));
        return bytes;
    }

    private byte[] contents(String suffix) {
        AppendFile file = family().file(suffix);
        byte[] bytes = new byte[(int) file.size()];
        file.read(0, bytes, 0, bytes.length);
        return bytes;
    }
}
