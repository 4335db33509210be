package rubus.regress.powercut;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.server.Rubus;
import rubus.server.StartupException;
import rubus.storage.error.SqlException;
import rubus.storage.file.FaultyFileSystem;

/// The life of one data directory on a faulty disk: a real server is started, verified, loaded and cut off, again and
/// again.
///
/// One thread drives all sessions and the background threads sleep, so the seed decides everything. Only every fourth
/// seed has those threads race with the load and recovers on several threads, and need not repeat exactly.
final class Simulation {

    private static final String PASSWORD = "simulated";
    private static final int MOST_STEPS = 60;
    private static final int TRACED_LINES = Integer.getInteger("trace", 100);

    private enum Fault {
        POWER_CUT,
        FAILED_SYNC,
        FULL_DISK,
        /// As if the log had a disk to itself.
        FULL_DISK_BUT_FOR_THE_LOG
    }

    private final int seed;
    private final Random random;
    private final int segments;
    private final List<Worker> workers;
    private final List<String> trace = new ArrayList<>();
    private FaultyFileSystem disk = new FaultyFileSystem();
    private Path directory = Path.of("target", "simulated").toAbsolutePath();
    private int cuts;

    /// @param ignoredSyncs the files and directories whose syncs are to do nothing
    Simulation(int seed, Predicate<Path> ignoredSyncs) {
        this.seed = seed;
        random = new Random(new SplittableRandom(seed).nextLong());
        segments = seed % 3 == 0 ? 3 : 1;
        workers = Stream.of("a", "b")
                .map(schema -> new Worker(schema, random, trace::add))
                .toList();
        disk.ignoreSyncs(ignoredSyncs);
    }

    /// Returns all that happened, or fails if the server broke a promise.
    List<String> run(int powerCuts) {
        try {
            while (cuts < powerCuts) {
                if (random.nextInt(3) == 0) {
                    interruptStart();
                }
                if (cuts > 5 && random.nextInt(6) == 0) {
                    check();
                }
                live(true);
            }
            check();
            switchToBackup();
            live(false);
            return trace;
        } catch (RuntimeException | AssertionError | SQLException failure) {
            String end = String.join("\n", trace.subList(Math.max(0, trace.size() - TRACED_LINES), trace.size()));
            throw new AssertionError(
                    "seed %d failed after %d cuts: %s%n%s".formatted(seed, cuts, failure.getMessage(), end), failure);
        }
    }

    private void interruptStart() {
        int changes = random.nextInt(80);
        trace.add("start with power for " + changes + " changes");
        disk.losePowerAfter(changes);
        try {
            end(builder().start(), true);
        } catch (StartupException e) {
            if (disk.hasPower()) {
                throw e;
            }
            end(null, true);
        }
    }

    private void check() {
        trace.add("check");
        assertThat(builder().check(_ -> {})).isEmpty();
        assertThat(disk.list(directory.resolve("pgsql_tmp"))).isEmpty();
        assertThat(disk.openFiles()).isZero();
    }

    private void switchToBackup() throws SQLException {
        trace.add("backup");
        Path copy = directory.resolveSibling("backups").resolve("copy");
        Rubus server = builder().start();
        try (Client client = connect(server)) {
            client.query("SELECT rubus_backup('" + copy + "')");
        } finally {
            end(server, true);
        }
        directory = copy;
        check();
    }

    private static Client connect(Rubus server) throws SQLException {
        return new Client(new Endpoint(server.host(), server.port(), PASSWORD).connect());
    }

    private void live(boolean withLoad) throws SQLException {
        trace.add("start");
        Rubus server = builder().start();
        List<Client> clients = new ArrayList<>();
        try {
            for (Worker worker : workers) {
                clients.add(connect(server));
                worker.resume(clients.getLast());
            }
            if (withLoad) {
                load(random.nextBoolean() ? Fault.POWER_CUT : Fault.values()[random.nextInt(Fault.values().length)]);
            }
        } finally {
            end(server, random.nextInt(6) > 0);
            clients.forEach(Client::close);
        }
    }

    private void load(Fault fault) {
        int changes = random.nextInt(1 << random.nextInt(5, 10));
        trace.add(fault + " after " + changes + " changes");
        switch (fault) {
            case POWER_CUT -> disk.losePowerAfter(changes);
            case FAILED_SYNC -> disk.failSyncAfter(changes / 4);
            case FULL_DISK -> disk.fillAfter(changes, _ -> true);
            case FULL_DISK_BUT_FOR_THE_LOG ->
                disk.fillAfter(changes, path -> !path.startsWith(directory.resolve("pg_wal")));
        }
        for (int step = 0; step < MOST_STEPS; step++) {
            Worker worker = workers.get(random.nextInt(workers.size()));
            try {
                stepOrRollBack(worker);
            } catch (Worker.Refusal refusal) {
                boolean hasStopped = switch (fault) {
                    case POWER_CUT -> !disk.hasPower();
                    case FAILED_SYNC, FULL_DISK -> refusal.state.matches("58030|57P01|08...");
                    case FULL_DISK_BUT_FOR_THE_LOG -> false;
                };
                if (!hasStopped) {
                    throw refusal;
                }
                return;
            }
        }
    }

    private void stepOrRollBack(Worker worker) {
        try {
            worker.step();
        } catch (Worker.Refusal refusal) {
            if (!refusal.state.equals("53100")) {
                throw refusal;
            }
            worker.rollBack();
            if (random.nextInt(3) == 0) {
                trace.add("space is freed");
                disk.freeSpace();
            }
        }
    }

    /// Without a loss of power, what the killed server has not synced is still at risk in the next one's life.
    private void end(@Nullable Rubus server, boolean losesPower) {
        trace.add((losesPower ? "the power is cut" : "the server is killed") + " after " + disk.syncs() + " syncs");
        cuts += losesPower ? 1 : 0;
        disk = losesPower ? disk.afterPowerLoss(new Random(random.nextLong())) : disk.afterKill();
        try {
            if (server != null) {
                server.close();
            }
        } catch (SqlException _) {
            // It has no disk for its last checkpoint.
        }
    }

    private Rubus.Builder builder() {
        FaultyFileSystem current = disk;
        boolean races = seed % 4 == 3;
        return Rubus.builder()
                .dataDirectory(directory)
                .segments(segments)
                .password(PASSWORD)
                .setting("scram_iterations", "1")
                .setting("autovacuum", "off")
                .setting("max_parallel_workers_per_gather", "0")
                .engine(config -> config.withFileSystem(current)
                        .withBufferBytes(seed % 2 == 0 ? 2 << 20 : 16 << 20)
                        .withWalFileBytes(256 << 10)
                        .withMaxWalBytes(2 << 20)
                        .withLogBytesPerThread(races ? 1 : Integer.MAX_VALUE)
                        .withBackgroundPeriod(races ? Duration.ofMillis(1) : Duration.ofDays(1)));
    }
}
