package rubus.storage.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.buffer.PagedFile;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.transaction.Transaction;

class StorageEngineTest {
    private static final RelationFile TABLE = new RelationFile(0, 5, 20000);
    private static final int COUNTER = Page.SIZE - Long.BYTES;

    private final List<SqlException> failures = new CopyOnWriteArrayList<>();
    private final TestEngine server =
            new TestEngine(TestEngine.smallConfig().withOnFailure(failures::add), new Random(1));

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void admitsOneServerToADirectory(@TempDir Path directory) {
        EngineConfig config = EngineConfig.defaults().withSegments(3);
        try (StorageEngine _ = StorageEngine.open(directory, config)) {
            assertFails(() -> StorageEngine.open(directory, config), SqlState.LOCK_FILE_EXISTS, "in use");
        }
        try (StorageEngine again = StorageEngine.open(directory, EngineConfig.defaults())) {
            assertThat(again.segmentCount()).isEqualTo(3);
        }
    }

    @Test
    void replaysEveryOperationToTheSameBytes() {
        PagedFile file = server.createFile(TABLE);
        file.extendTo(1);
        byte[] item = "an item that is not aligned".getBytes(StandardCharsets.UTF_8);
        edit(file, 0, edit -> {
            edit.initialize(16);
            for (int number = 1; number <= 6; number++) {
                edit.putItem(number, item, number, item.length - number);
            }
            edit.insertItem(2, item, 0, 9);
            edit.setLinePointer(4, LinePointer.of(0, LinePointer.DEAD, 0)).compact();
            edit.putItem(4, item, 3, 5);
            edit.removeItems(new int[] {1, 7}, 2);
            edit.putByte(COUNTER, 1)
                    .putShort(COUNTER + 2, 2)
                    .putInt(COUNTER + 4, 3)
                    .move(COUNTER, COUNTER - 8, 8);
        });
        commit();
        byte[] before = bytes(file, 0);
        server.crashAndRecover();
        assertThat(bytes(table(), 0)).isEqualTo(before);
    }

    @Test
    void replaysALongLogAroundTruncationsInASmallPool() {
        int blocks = 200;
        try (TestEngine large = new TestEngine(TestEngine.smallConfig().withMaxWalBytes(1 << 30), new Random(1))) {
            PagedFile file = large.createFile(TABLE);
            Random random = new Random(1);
            byte[] item = new byte[Page.SIZE / 2];
            for (int round = 0; round < 4; round++) {
                file.truncate(blocks / (round + 1));
                file.extendTo(blocks);
                for (int block = 0; block < blocks - round; block++) {
                    random.nextBytes(item);
                    edit(file, block, edit -> edit.initialize(0).putItem(1, item, 0, item.length));
                    edit(file, random.nextInt(block + 1), edit -> edit.putLong(COUNTER, random.nextLong()));
                }
            }
            large.engine().flushLog();
            List<byte[]> before = IntStream.range(0, blocks - 3)
                    .mapToObj(block -> contents(file, block))
                    .toList();
            large.crashAndRecover();
            for (int block = 0; block < before.size(); block++) {
                assertThat(contents(large.engine().buffers().file(TABLE, Fork.MAIN), block))
                        .isEqualTo(before.get(block));
            }
        }
    }

    @Test
    void reportsADamagedPage() {
        server.createFile(TABLE).extendTo(3);
        increment(1);
        server.close();
        server.disk().flipBit(TestEngine.DIRECTORY.resolve(TABLE.path(Fork.MAIN)), Page.SIZE + 9000);
        server.open();
        assertFails(() -> table().pin(1), SqlState.DATA_CORRUPTED, "block 1 of relation segments/0/base/5/20000");
        assertThat(counter(2)).isZero();
    }

    @Test
    void doesNotTakeTheHolesOfACrashForDamage() {
        server.createFile(TABLE).extendTo(3);
        increment(2);
        commit();
        for (int crashes = 0; crashes < 2; crashes++) {
            server.crashAndRecover();
            assertThat(List.of(counter(0), counter(1), counter(2))).containsExactly(0L, 0L, 1L);
        }
    }

    @Test
    void readsADamagedFreeSpacePageAsZeros() {
        server.createFile(TABLE);
        try (Buffer buffer =
                server.engine().buffers().file(TABLE, Fork.FREE_SPACE).extend()) {
            buffer.page().initialize(0);
            buffer.markDirtyUnlogged();
            buffer.unlockExclusive();
        }
        server.close();
        server.disk().flipBit(TestEngine.DIRECTORY.resolve(TABLE.path(Fork.FREE_SPACE)), 100);
        server.open();
        assertThat(bytes(server.engine().buffers().file(TABLE, Fork.FREE_SPACE), 0))
                .containsOnly(0);
    }

    @Test
    void doesNotTakeAMissingFileForAnEmptyOne() {
        server.createFile(TABLE);
        server.close();
        server.disk().delete(TestEngine.DIRECTORY.resolve(TABLE.path(Fork.MAIN)));
        server.open();
        assertFails(() -> table().blockCount(), SqlState.UNDEFINED_FILE, "20000");
    }

    @Test
    void reportsDamageInTheMiddleOfTheLog() {
        server.createFile(TABLE).extendTo(1);
        long position = server.engine().walPosition();
        for (int i = 0; i < 3; i++) {
            increment(0);
            commit();
        }
        server.losePower();
        Path file = server.disk().list(TestEngine.DIRECTORY.resolve("pg_wal")).getFirst();
        int offset = (int) (position % TestEngine.smallConfig().walFileBytes());
        for (int damaged : new int[] {offset + 4, offset + 11, offset + 20}) {
            server.disk().flipBit(file, damaged);
            assertFails(server::open, SqlState.DATA_CORRUPTED, "write-ahead log is damaged");
            server.disk().flipBit(file, damaged);
        }
        server.open();
        assertThat(counter(0)).isEqualTo(3);
    }

    @Test
    void reportsADamagedCommitLog() {
        long xid = commit();
        server.close();
        server.disk().flipBit(TestEngine.DIRECTORY.resolve("pg_xact/0000"), 0);
        server.open();
        assertFails(() -> server.transactions().status(xid), SqlState.DATA_CORRUPTED, "pg_xact/0000");
        server.close();
        server.disk().delete(TestEngine.DIRECTORY.resolve("pg_xact/0000"));
        server.open();
        assertFails(() -> server.transactions().status(xid), SqlState.DATA_CORRUPTED, "pg_xact/0000");
    }

    @Test
    void refusesADamagedNewerOrMissingControlFile() {
        commit();
        server.close();
        Path control = TestEngine.DIRECTORY.resolve(ControlFile.PATH);
        server.disk().flipBit(control, 33);
        assertFails(server::open, SqlState.DATA_CORRUPTED, "incorrect checksum");
        server.disk().flipBit(control, 4);
        assertFails(server::open, SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "format version 5");
        server.disk().delete(control);
        assertFails(server::open, SqlState.DATA_CORRUPTED, "no control file");
    }

    @Test
    void stopsForGoodAfterAFailedSync() {
        server.disk().failSyncAfter(0);
        assertFails(this::commit, SqlState.IO_ERROR, "fsync");
        assertFails(this::commit, SqlState.IO_ERROR, "fsync");
        assertFails(server.engine()::checkpoint, SqlState.IO_ERROR, "fsync");
        assertThat(failures).hasSize(1);
    }

    @Test
    void readingTouchesNeitherTheLogNorTheDisk() {
        int syncs = server.disk().syncs();
        long position = server.engine().walPosition();
        Transaction reader = server.begin();
        reader.lock(new LockTag.Relation(5, 20000), LockMode.ACCESS_SHARE);
        reader.statementSnapshot().close();
        reader.commit();
        assertThat(server.engine().walPosition()).isEqualTo(position);
        assertThat(server.disk().syncs()).isEqualTo(syncs);
    }

    @Test
    void recyclesTheLogAndBoundsOpenFiles() {
        server.createFile(TABLE).extendTo(40);
        Transaction transaction = server.begin();
        for (int node = 1; node <= 400; node++) {
            transaction.createFile(new RelationFile(0, 5, node));
        }
        transaction.commit();
        assertThat(server.disk().openFiles()).isLessThan(300);
        for (int round = 0; round < 12; round++) {
            for (int block = 0; block < 40; block++) {
                increment(block);
            }
            server.engine().checkpoint();
        }
        assertThat(server.disk().list(TestEngine.DIRECTORY.resolve("pg_wal"))).hasSizeLessThan(10);
        increment(7);
        commit();
        server.crashAndRecover();
        assertThat(counter(7)).isEqualTo(13);
    }

    @Test
    void losesNoUpdateAmongWritersEvictionsAndCheckpoints() {
        int blocks = 100;
        server.createFile(TABLE).extendTo(blocks);
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            IntStream.range(0, 4)
                    .mapToObj(seed ->
                            CompletableFuture.runAsync(() -> incrementRandomly(new Random(seed), blocks), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        server.crashAndRecover();
        assertThat(IntStream.range(0, blocks).mapToLong(this::counter).sum()).isEqualTo(4 * 1000);
    }

    private void incrementRandomly(Random random, int blocks) {
        for (int i = 1; i <= 1000; i++) {
            increment(random.nextInt(blocks));
            if (i % 50 == 0) {
                commit();
            } else if (random.nextInt(500) == 0) {
                server.engine().checkpoint();
            }
        }
    }

    private PagedFile table() {
        return server.engine().buffers().file(TABLE, Fork.MAIN);
    }

    private long commit() {
        Transaction transaction = server.begin();
        long xid = transaction.xid();
        transaction.commit();
        return xid;
    }

    private void increment(int block) {
        edit(table(), block, edit -> edit.putLong(COUNTER, counter(block) + 1));
    }

    private long counter(int block) {
        try (Buffer buffer = table().pin(block)) {
            return buffer.page().getLong(COUNTER);
        }
    }

    private static void edit(PagedFile file, int block, Consumer<PageEdit> change) {
        try (Buffer buffer = file.pin(block)) {
            buffer.lockExclusive();
            try (PageEdit edit = file.pool().newEdit()) {
                change.accept(edit.on(buffer));
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    private static byte[] bytes(PagedFile file, int block) {
        try (Buffer buffer = file.pin(block)) {
            return buffer.page().bytes().toArray(ValueLayout.JAVA_BYTE);
        }
    }

    /// Without the checksum, which only a page that has been read from disk has.
    private static byte[] contents(PagedFile file, int block) {
        return Arrays.copyOfRange(bytes(file, block), Page.FLAGS, Page.SIZE);
    }

    private static void assertFails(Runnable action, SqlState state, String words) {
        assertThatThrownBy(action::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.state()).isEqualTo(state));
    }
}
