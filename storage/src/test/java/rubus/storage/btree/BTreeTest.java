package rubus.storage.btree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;
import static rubus.storage.error.SqlState.UNIQUE_VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.btree.BTreeWriter.KeyUse;
import rubus.storage.engine.TestEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.file.RelationFile;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.table.RowReader;
import rubus.storage.table.VacuumThrottle;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.Keys;
import rubus.storage.value.PlainType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// Keys are numbers behind some padding, which makes separators long and so the tree deep.
class BTreeTest {
    private static final RelationFile FILE = new RelationFile(0, 1, 20_000);
    private static final List<KeyColumn> COLUMNS = List.of(KeyColumn.ascending(0, PlainType.TEXT));
    private static final int NUMBER_DIGITS = 8;
    private static final int LONGEST_PADDING = Entries.MAX_BYTES - Entries.TID_BYTES - NUMBER_DIGITS - 2;

    private final TestEngine server = new TestEngine(TestEngine.smallConfig().withBufferBytes(4 << 20), new Random(1));
    private final Set<Long> deadRows = ConcurrentHashMap.newKeySet();
    private String padding = "";

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 4000", "2, 300, 500", "3, 3000, 80", "4, " + LONGEST_PADDING + ", 40"})
    void agreesWithASortedMap(long seed, int paddingBytes, int stepSize) {
        padding = "x".repeat(paddingBytes);
        Random random = new Random(seed);
        BTree tree = createTree();
        Transaction transaction = server.begin();
        NavigableMap<Long, Long> model = new TreeMap<>();
        for (int step = 0, tid = 1; step < 12; step++) {
            int base = random.nextInt(4 * stepSize);
            int stride = random.nextInt(-1, 3);
            try (BTreeWriter writer = tree.writer(new Rows())) {
                for (int i = 0; i < stepSize; i++, tid++) {
                    int number = stride == 2 ? random.nextInt(6 * stepSize) : base + stepSize + stride * i;
                    writer.insert(transaction, key(number), tid, KeyUse.SHARED);
                    model.put((long) number << Integer.SIZE | tid, (long) tid);
                }
            }
            if (random.nextBoolean()) {
                long from = (long) base << Integer.SIZE;
                var doomed = model.subMap(from, from + ((long) random.nextInt(3 * stepSize) << Integer.SIZE));
                remove(tree, Set.copyOf(doomed.values())::contains);
                doomed.clear();
            }
            int low = random.nextInt(6 * stepSize);
            int high = low + random.nextInt(2 * stepSize);
            List<Long> expected = List.copyOf(model.subMap((long) low << Integer.SIZE, (high + 1L) << Integer.SIZE)
                    .values());
            assertThat(scan(tree, between(low, high), false)).isEqualTo(expected);
            assertThat(scan(tree, between(low, high), true)).isEqualTo(expected.reversed());
        }
        assertThat(tids(tree)).isEqualTo(List.copyOf(model.values()));
        assertThat(BTreePages.meta(tree).level()).isBetween(1, 8);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 1", "0, 30000", "2000, 600", LONGEST_PADDING + ", 90"})
    void buildsATreeThatTakesFurtherEntries(int paddingBytes, int count) {
        padding = "x".repeat(paddingBytes);
        Transaction transaction = server.begin();
        BTree tree = openTree();
        try (BTreeBuilder builder = tree.build(transaction, workspace())) {
            for (int i = count; i > 0; i--) {
                builder.add(key(2 * i), 2L * i, true);
            }
            assertThat(builder.finish(_ -> new SqlException(UNIQUE_VIOLATION, "duplicate")))
                    .isEqualTo(count);
        }
        transaction.commit();
        server.crashAndRecover();
        insertAll(openTree(), IntStream.rangeClosed(0, count).map(i -> 2 * i + 1));
        assertThat(tids(openTree())).isEqualTo(numbers(1, 2 * count + 2));
    }

    @Test
    void buildReportsOnlyDuplicatesThatCount() {
        try (BTreeBuilder builder = openTree().build(server.begin(), workspace())) {
            builder.add(key(1), 1, true);
            builder.add(key(1), 2, false);
            builder.add(key(2), 3, true);
            builder.add(key(2), 4, false);
            builder.add(key(2), 5, true);
            assertThatThrownBy(() -> builder.finish(tid -> new SqlException(UNIQUE_VIOLATION, "row " + tid)))
                    .hasMessage("row 5");
        }
    }

    @Test
    void refusesAnOversizedKey() {
        padding = "x".repeat(LONGEST_PADDING + 1);
        BTree tree = createTree();
        assertThatThrownBy(() -> insertAll(tree, IntStream.of(1)))
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.state()).isEqualTo(PROGRAM_LIMIT_EXCEEDED));
    }

    @Test
    void risingKeysFillTheLeaves() {
        BTree tree = createTree();
        insertAll(tree, IntStream.range(1, 20_000));
        int perLeaf = tree.leafFillBytes() / Node.space(key(1).length() + Entries.TID_BYTES);
        assertThat(tree.file().blockCount()).isEqualTo(2 + Math.ceilDiv(20_000, perLeaf));
    }

    @Test
    void aQueueReusesItsPages() {
        padding = "x".repeat(3000);
        BTree tree = createTree();
        int settled = 0;
        for (int round = 0; round < 12; round++) {
            int first = 1 + 200 * round;
            insertAll(tree, IntStream.range(first, first + 200));
            remove(tree, tid -> tid < first);
            settled = round == 2 ? tree.file().blockCount() : settled;
        }
        assertThat(tree.file().blockCount()).isLessThanOrEqualTo(settled + 2);
        assertThat(tids(tree)).isEqualTo(numbers(2201, 2401));
    }

    @Test
    void oldVersionsMakeWayInsteadOfSplittingPages() {
        BTree tree = createTree();
        Transaction transaction = server.begin();
        try (BTreeWriter writer = tree.writer(new Rows())) {
            for (long tid = 1; tid <= 20_000; tid++) {
                deadRows.add(tid - 100);
                writer.insert(transaction, key((int) tid % 100), tid, KeyUse.NEW_VERSION);
            }
        }
        assertThat(tree.file().blockCount()).isEqualTo(2);
        assertThat(tids(tree)).containsAll(numbers(19_901, 20_001));
    }

    @Test
    void killsAnEntryOnlyIfItsLeafHasNotChanged() {
        BTree tree = createTree();
        insertAll(tree, IntStream.of(2, 3));
        BTreeCursor cursor = tree.cursor();
        cursor.start(new KeyRange(COLUMNS), false);
        cursor.next();
        cursor.kill();
        cursor.next();
        insertAll(tree, IntStream.of(1));
        cursor.kill();
        assertThat(scan(tree, new KeyRange(COLUMNS), false)).containsExactly(1L, 3L);
    }

    @Test
    void racingWritersNeverShareAUniqueKey() {
        padding = "x".repeat(4000);
        BTree tree = createTree();
        int keys = 60;
        // Dead entries spread each key over several leaves.
        try (BTreeWriter writer = tree.writer(new Rows())) {
            Transaction transaction = server.begin();
            for (int i = 0; i < 12 * keys; i++) {
                long tid = 10_000L * (i / keys) + 5000 + i;
                deadRows.add(tid);
                writer.insert(transaction, key(i % keys), tid, KeyUse.SHARED);
            }
        }
        AtomicInteger accepted = new AtomicInteger();
        inParallel(4, thread -> {
            Transaction transaction = server.begin();
            for (int number = 0; number < keys; number++) {
                try (BTreeWriter writer = tree.writer(new Rows())) {
                    long tid = 40_000L * thread + number + 1;
                    accepted.addAndGet(writer.insert(transaction, key(number), tid, KeyUse.UNIQUE) ? 1 : 0);
                }
            }
        });
        assertThat(accepted).hasValue(keys);
        assertThat(tids(tree)).filteredOn(tid -> !deadRows.contains(tid)).hasSize(keys);
    }

    @Test
    void scansMeetEveryLastingEntryWhilePagesSplitAndAreReused() {
        padding = "x".repeat(5000);
        BTree tree = createTree();
        List<Long> lasting = IntStream.rangeClosed(1, 8).mapToObj(i -> 100L * i).toList();
        insertAll(tree, lasting.stream().mapToInt(Long::intValue));
        AtomicInteger writers = new AtomicInteger(2);
        AtomicBoolean freedPages = new AtomicBoolean();
        inParallel(5, thread -> {
            if (thread < 2) {
                try {
                    insertAll(tree, new Random(thread).ints(1500, 1, 900).filter(number -> number % 100 != 0));
                } finally {
                    writers.decrementAndGet();
                }
                return;
            }
            do {
                if (thread == 2) {
                    freedPages.compareAndSet(
                            false, remove(tree, tid -> tid % 100 != 0).freedPages() > 0);
                } else {
                    List<Long> found = scan(tree, new KeyRange(COLUMNS), thread == 4);
                    assertThat(thread == 4 ? found.reversed() : found)
                            .isSorted()
                            .doesNotHaveDuplicates()
                            .containsAll(lasting);
                }
            } while (writers.get() > 0);
        });
        assertThat(remove(tree, tid -> tid % 100 != 0).freedPages() > 0 || freedPages.get())
                .isTrue();
        assertThat(tids(tree)).isEqualTo(lasting);
    }

    /// Attacks invariant 1: wherever the log ends, the tree is whole.
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void isWholeAfterEveryCrash(long seed) {
        padding = "x".repeat(4000);
        Random random = new Random(seed);
        createTree();
        List<Long> committed = new ArrayList<>();
        for (int crash = 0; crash < 5; crash++) {
            server.disk().losePowerAfter(random.nextInt(1, 150));
            assertThatThrownBy(() -> {
                        while (true) {
                            int[] numbers = random.ints(30, 1, 2000).toArray();
                            insertAll(openTree(), IntStream.of(numbers));
                            IntStream.of(numbers).forEach(number -> committed.add((long) number));
                            int from = random.nextInt(2000);
                            LongPredicate doomed = tid -> tid >= from && tid < from + 300;
                            committed.removeIf(doomed::test);
                            remove(openTree(), doomed);
                        }
                    })
                    .isInstanceOf(SqlException.class);
            assertThat(server.disk().hasPower()).isFalse();
            server.crashAndRecover();
            assertThat(Set.copyOf(tids(openTree())).containsAll(committed)).isTrue();
        }
    }

    private BTree openTree() {
        return new BTree(server.engine().buffers(), FILE, "tree", BTree.DEFAULT_FILLFACTOR);
    }

    private BTree createTree() {
        Transaction transaction = server.begin();
        openTree().create(transaction);
        transaction.commit();
        return openTree();
    }

    private Workspace workspace() {
        return new Workspace(new MemoryBudget(0), server.engine().temporaryFiles(), new Cancellation());
    }

    private Bytes text(int number) {
        return Bytes.of(padding + Integer.toString(100_000_000 + number).substring(1));
    }

    private Bytes key(int number) {
        BytesBuilder key = new BytesBuilder();
        Keys.writeBytes(text(number), key);
        return key.view();
    }

    private KeyRange between(int low, int high) {
        return new KeyRange(COLUMNS).greaterThan(value(low), 0, true).lessThan(value(high), 0, true);
    }

    private Vector value(int number) {
        BytesVector value = new BytesVector();
        value.set(0, text(number));
        return value;
    }

    /// Commits entries whose addresses are their numbers.
    private void insertAll(BTree tree, IntStream numbers) {
        Transaction transaction = server.begin();
        transaction.xid();
        try (BTreeWriter writer = tree.writer(new Rows())) {
            numbers.forEach(number -> writer.insert(transaction, key(number), number, KeyUse.SHARED));
        }
        transaction.commit();
        transaction.backend().close();
    }

    private BTreeVacuum.Report remove(BTree tree, LongPredicate isDead) {
        Transaction transaction = server.begin();
        BTreeVacuum.Report report = tree.removeEntries(transaction, isDead, VacuumThrottle.none());
        transaction.backend().close();
        return report;
    }

    private static List<Long> scan(BTree tree, KeyRange range, boolean backward) {
        List<Long> tids = new ArrayList<>();
        BTreeCursor cursor = tree.cursor();
        cursor.start(range, backward);
        while (cursor.next()) {
            tids.add(cursor.tid());
        }
        return tids;
    }

    private static List<Long> tids(BTree tree) {
        return TreeChecker.check(tree).stream().map(Entries::tid).toList();
    }

    private static List<Long> numbers(int from, int to) {
        return IntStream.range(from, to).asLongStream().boxed().toList();
    }

    private static void inParallel(int threads, IntConsumer work) {
        IntStream.range(0, threads)
                .mapToObj(thread -> CompletableFuture.runAsync(() -> work.accept(thread), Thread.ofPlatform()::start))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /// A table in which every row is live unless the test has said otherwise.
    private final class Rows implements RowReader {
        @Override
        public Presence probe(long indexTid, Transaction transaction) {
            return deadRows.contains(indexTid) ? Presence.DEAD : Presence.PRESENT;
        }

        @Override
        public long blocker() {
            throw new AssertionError("no row is in doubt");
        }

        @Override
        public Presence appendVisible(long indexTid, Snapshot snapshot, Batch out) {
            throw new AssertionError("a writer only probes");
        }

        @Override
        public boolean appendIfVisible(long tid, Snapshot snapshot, Batch out) {
            throw new AssertionError("a writer only probes");
        }

        @Override
        public boolean appendVersion(long tid, Batch out) {
            throw new AssertionError("a writer only probes");
        }
    }
}
