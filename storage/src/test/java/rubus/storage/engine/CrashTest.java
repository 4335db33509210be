package rubus.storage.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.BulkWriter;
import rubus.storage.buffer.PageEdit;
import rubus.storage.buffer.PagedFile;
import rubus.storage.error.SqlException;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.page.Page;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Savepoint;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.vector.LittleEndian;

/// Runs random transactions until the power fails at a random write, again and again, and compares each recovery with a
/// model.
class CrashTest {
    private static final int CRASHES = 8;
    private static final int ITEM_BYTES = 600;

    /// An item names its transaction, as a row does, and counts only if that committed.
    private record Item(RelationFile file, int block, long xid, long value) {}

    private record Model(Set<RelationFile> files, Set<Item> items) {
        Model copy() {
            return new Model(new LinkedHashSet<>(files), new HashSet<>(items));
        }
    }

    private final Random random = new Random();
    private final Set<Long> issuedXids = new HashSet<>();
    private Model committed = new Model(new LinkedHashSet<>(), new HashSet<>());
    private Model inDoubt = committed;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void recoversAcknowledgedCommitsAndNothingElse(long seed) {
        random.setSeed(seed);
        EngineConfig config = TestEngine.smallConfig().withFirstXid((1L << 32) - 2000);
        try (TestEngine server = new TestEngine(config, random)) {
            for (int crash = 0; crash < CRASHES; crash++) {
                server.disk().losePowerAfter(random.nextInt(1, 400));
                untilPowerFails(server, () -> {
                    while (true) {
                        step(server);
                    }
                });
                restartWithTrouble(server);
                Model recovered = read(server);
                assertThat(recovered).isIn(committed, inDoubt);
                committed = recovered;
                inDoubt = recovered;
            }
        }
    }

    /// Recovery itself is cut short too, after either kind of crash.
    private void restartWithTrouble(TestEngine server) {
        if (random.nextBoolean()) {
            server.kill();
        } else {
            server.losePower();
        }
        if (random.nextBoolean()) {
            server.disk().losePowerAfter(random.nextInt(1, 60));
            untilPowerFails(server, server::open);
            server.losePower();
        }
        server.open();
    }

    private static void untilPowerFails(TestEngine server, Runnable work) {
        try {
            work.run();
        } catch (SqlException e) {
            if (server.disk().hasPower()) {
                throw e;
            }
        }
    }

    private void step(TestEngine server) {
        try (Backend backend = server.connect()) {
            Transaction transaction = backend.begin(Isolation.READ_COMMITTED);
            Model model = committed.copy();
            for (int actions = random.nextInt(1, 12); actions > 0; actions--) {
                if (random.nextInt(5) == 0) {
                    Savepoint savepoint = transaction.savepoint();
                    Model inner = model.copy();
                    act(server, transaction, inner);
                    if (random.nextBoolean()) {
                        transaction.rollbackTo(savepoint);
                    } else {
                        model = inner;
                    }
                    transaction.release(savepoint);
                } else {
                    act(server, transaction, model);
                }
            }
            if (random.nextInt(5) > 0) {
                long xid = transaction.topXid();
                inDoubt = model;
                transaction.commit();
                committed = model;
                assertThat(issuedXids.add(xid)).isTrue();
            }
        }
    }

    private void act(TestEngine server, Transaction transaction, Model model) {
        int choice = random.nextInt(100);
        if (model.files().isEmpty() || (choice < 8 && model.files().size() < 6)) {
            create(server, transaction, model);
            return;
        }
        RelationFile relation =
                List.copyOf(model.files()).get(random.nextInt(model.files().size()));
        PagedFile file = server.engine().buffers().file(relation, Fork.MAIN);
        if (choice < 11) {
            transaction.dropFile(relation);
            model.files().remove(relation);
            model.items().removeIf(item -> item.file().equals(relation));
        } else if (choice < 14) {
            server.engine().checkpoint();
        } else if (choice < 22) {
            vacuum(transaction, file);
        } else {
            insert(transaction, file, model);
        }
    }

    private void create(TestEngine server, Transaction transaction, Model model) {
        RelationFile relation =
                new RelationFile(random.nextInt(2), 5, server.transactions().nextOid());
        transaction.createFile(relation);
        model.files().add(relation);
        BulkWriter writer = server.engine().buffers().file(relation, Fork.MAIN).bulkWriter();
        Page page = Page.allocate();
        for (int block = random.nextInt(-10, 30); block >= 0; block--) {
            page.initialize(0);
            page.putItem(1, newItem(transaction, relation, block, model), 0, ITEM_BYTES);
            writer.write(block, page);
        }
        writer.finish();
    }

    private void insert(Transaction transaction, PagedFile file, Model model) {
        if (file.blockCount() == 0 || random.nextInt(4) == 0) {
            file.extendTo(file.blockCount() + random.nextInt(1, 3));
        }
        int block = random.nextInt(file.blockCount());
        byte[] item = newItem(transaction, file.relation(), block, model);
        try (Buffer buffer = file.pin(block)) {
            buffer.lockExclusive();
            try (PageEdit edit = transaction.edit().on(buffer)) {
                if (buffer.page().isNew()) {
                    edit.initialize(0);
                }
                edit.insertItem(1 + random.nextInt(buffer.page().itemCount() + 1), item, 0, ITEM_BYTES);
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    /// Removes aborted items, and then the empty pages at the end.
    private static void vacuum(Transaction transaction, PagedFile file) {
        int needed = 0;
        for (int block = 0; block < file.blockCount(); block++) {
            try (Buffer buffer = file.pin(block)) {
                Page page = buffer.page();
                int[] dead = IntStream.rangeClosed(1, page.itemCount())
                        .filter(item -> transaction.manager().status(page.getLong(page.itemOffset(item)))
                                == TransactionStatus.ABORTED)
                        .toArray();
                buffer.lockExclusive();
                try (PageEdit edit = transaction.edit()) {
                    if (dead.length > 0) {
                        edit.on(buffer).removeItems(dead, dead.length);
                    }
                } finally {
                    buffer.unlockExclusive();
                }
                needed = page.itemCount() > 0 ? block + 1 : needed;
            }
        }
        file.truncate(needed);
    }

    private byte[] newItem(Transaction transaction, RelationFile file, int block, Model model) {
        Item item = new Item(file, block, transaction.xid(), random.nextLong());
        model.items().add(item);
        byte[] bytes = new byte[ITEM_BYTES];
        LittleEndian.setLong(bytes, 0, item.xid());
        LittleEndian.setLong(bytes, ITEM_BYTES - Long.BYTES, item.value());
        return bytes;
    }

    /// Goes by the directories, so that an orphan shows up as a file too many.
    private static Model read(TestEngine server) {
        Model model = new Model(new LinkedHashSet<>(), new HashSet<>());
        for (int segment = 0; segment < 2; segment++) {
            for (Path path : server.disk().list(TestEngine.DIRECTORY.resolve("segments/" + segment + "/base/5"))) {
                RelationFile relation = new RelationFile(
                        segment, 5, Integer.parseInt(path.getFileName().toString()));
                model.files().add(relation);
                readItems(server, server.engine().buffers().file(relation, Fork.MAIN), model);
            }
        }
        return model;
    }

    private static void readItems(TestEngine server, PagedFile file, Model model) {
        for (int block = 0; block < file.blockCount(); block++) {
            try (Buffer buffer = file.pin(block)) {
                Page page = buffer.page();
                for (int item = 1; item <= page.itemCount(); item++) {
                    long xid = page.getLong(page.itemOffset(item));
                    assertThat(xid).isLessThan(server.transactions().nextXid());
                    if (server.transactions().status(xid) == TransactionStatus.COMMITTED) {
                        long value = page.getLong(page.itemOffset(item) + ITEM_BYTES - Long.BYTES);
                        model.items().add(new Item(file.relation(), block, xid, value));
                    }
                }
            }
        }
    }
}
