package rubus.executor.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_MAX_WORKERS;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_NAPTIME;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.catalog.schema.Database;
import rubus.executor.maintenance.AutovacuumRound;
import rubus.executor.session.activity.SessionHandle;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockManager;
import rubus.storage.vector.Bytes;

/// Runs autovacuum's rounds, on threads and in sessions of its own.
///
/// After each nap a worker starts a round, if one is free, so a large table does not keep the others waiting.
/// A job that keeps another session waiting for a lock is cancelled, unless it is there to prevent wraparound.
final class Autovacuum implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Autovacuum.class);
    private static final long BLOCKING_CHECK_MILLIS = 100;

    private final Instance instance;
    private final AtomicInteger busyWorkers = new AtomicInteger();

    private final ExecutorService workers = Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name("rubus-autovacuum-", 1).daemon().factory());

    Autovacuum(Instance instance) {
        this.instance = instance;
    }

    /// First drops the temporary objects that a crash has left, before any session can have new ones.
    void start() {
        instance.catalog().databasesInUse().forEach(this::dropLeftovers);
        long nap = instance.settings().get(AUTOVACUUM_NAPTIME).toMillis();
        var _ = instance.timer().scheduleWithFixedDelay(this::launch, nap, nap, MILLISECONDS);
    }

    /// Waits for the rounds in progress, whose sessions must have been told to end.
    @Override
    public void close() {
        workers.close();
    }

    private void dropLeftovers(Database database) {
        SessionHandle handle = instance.admitWorker(database);
        try {
            SessionContext context = new SessionContext(instance, handle, null);
            transact(context, "dropping temporary objects", context.temporaries()::discardLeftovers);
        } finally {
            instance.sessions().remove(handle);
        }
    }

    private void launch() {
        if (busyWorkers.get() < instance.settings().get(AUTOVACUUM_MAX_WORKERS)) {
            busyWorkers.incrementAndGet();
            workers.execute(this::visitDatabases);
        }
    }

    private void visitDatabases() {
        try {
            for (Database database : instance.catalog().databasesInUse()) {
                try {
                    visit(database);
                } catch (SqlException failure) {
                    if (failure.state() != SqlState.INVALID_CATALOG_NAME) {
                        throw failure;
                    }
                }
            }
        } catch (RuntimeException failure) {
            report("autovacuum", failure);
        } finally {
            busyWorkers.decrementAndGet();
        }
    }

    private void visit(Database database) {
        SessionHandle handle = instance.admitWorker(database);
        try {
            SessionContext context = new SessionContext(instance, handle, null);
            AutovacuumRound round = instance.maintenance().autovacuumRound(context);
            List<AutovacuumRound.Job> jobs = new ArrayList<>();
            transact(context, "autovacuum: looking for work", () -> jobs.addAll(round.jobs()));
            for (AutovacuumRound.Job job : jobs) {
                Future<?> watch = instance.timer()
                        .scheduleWithFixedDelay(
                                () -> giveWay(handle, job), BLOCKING_CHECK_MILLIS, BLOCKING_CHECK_MILLIS, MILLISECONDS);
                try {
                    transact(context, "autovacuum: " + job.describe(), () -> round.run(job));
                } finally {
                    watch.cancel(false);
                }
            }
            transact(context, "autovacuum: advancing datfrozenxid", round::finish);
        } finally {
            instance.sessions().remove(handle);
        }
    }

    /// Does some work in a transaction of its own. A failure is only logged.
    static void transact(SessionContext context, String activity, Runnable work) {
        context.handle().becomeActive(Bytes.of(activity));
        context.cancellation().clear();
        try {
            context.cancellation().check();
            context.block().startStatement();
            work.run();
            context.block().commit();
        } catch (RuntimeException | OutOfMemoryError failure) {
            context.block().rollback();
            report(activity, failure);
        }
    }

    private void giveWay(SessionHandle worker, AutovacuumRound.Job job) {
        LockManager locks = instance.engine().locks();
        boolean blocks = instance.sessions().all().stream()
                .map(SessionHandle::backend)
                .anyMatch(other -> other.awaitedLock() != null
                        && locks.blockingPids(other.pid())
                                .contains(worker.backend().pid()));
        if (blocks && !job.forced()) {
            worker.backend().cancellation().cancel(SqlState.QUERY_CANCELED, "canceling autovacuum task");
        }
    }

    private static void report(String activity, Throwable failure) {
        if (failure instanceof SqlException error && error.state().code().startsWith("57")) {
            LOG.debug("{}: {}", activity, error.getMessage());
        } else {
            LOG.warn("{} failed", activity, failure);
        }
    }
}
