package rubus.executor.operator;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.ResourceSettings;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;

/// Runs copies of a pipeline over the morsels of one scan, and gives out their rows in the order of the morsels.
///
/// The copies work in waves, each until it holds its fill of rows, so nothing runs while the reader is away. Waves
/// start small, as a client may fetch few rows. An error waits its turn like the rows that it took the place of.
final class Exchange implements Source {

    private static final long WAVE_GROWTH = 8;
    private static final long FIRST_WAVE_BYTES = 64 << 10;
    private static final long MOST_WAVE_BYTES = 8 << 20;

    private record Piece(long position, Batch rows) {}

    private final class Worker {
        final Pipeline input;
        final SharedScan scan;
        final ArrayDeque<Piece> pieces = new ArrayDeque<>();
        final ArrayDeque<Batch> spare = new ArrayDeque<>();
        long heldBytes;
        /// No rows that the copy has yet to produce come before this.
        long position;

        boolean ended;

        @Nullable
        SqlException failure;

        Worker(Assembly copy) {
            input = copy.toPipeline();
            scan = (SharedScan) copy.source();
        }

        void fill() {
            try {
                while (!ended && failure == null && heldBytes < waveBytes) {
                    Batch batch = input.next();
                    position = scan.position();
                    ended = batch == null;
                    if (batch != null) {
                        keep(batch);
                    }
                }
            } catch (SqlException error) {
                position = scan.position();
                failure = error;
            }
        }

        private void keep(Batch batch) {
            Piece last = pieces.peekLast();
            if (last == null
                    || last.position != position
                    || last.rows.size() + batch.size() > Batch.MAX_ROWS
                    || last.rows.isFull()) {
                last = new Piece(position, spare.isEmpty() ? layout.newBatch() : spare.pop());
                last.rows.clear();
                pieces.add(last);
            } else {
                heldBytes -= weight(last.rows);
            }
            last.rows.appendAll(batch);
            heldBytes += weight(last.rows);
        }

        long nextPosition() {
            return pieces.isEmpty() ? position : pieces.getFirst().position;
        }
    }

    private final Layout layout;
    private final List<Worker> workers;
    private final Team team;
    private final StatementState state;
    private int running;
    private long waveBytes;

    Exchange(List<Assembly> copies, Team team, StatementState state) {
        this.layout = copies.getFirst().layout();
        this.workers = copies.stream().map(Worker::new).toList();
        this.team = team;
        this.state = state;
    }

    @Override
    public void open() {
        running = 0;
        waveBytes = FIRST_WAVE_BYTES;
        for (Worker worker : workers) {
            worker.input.open();
            worker.position = ScanSource.NOT_STARTED;
            worker.ended = false;
        }
    }

    @Override
    public @Nullable Batch next() {
        if (running == 0) {
            running = team.prepare();
        }
        if (running == 1) {
            return workers.getFirst().input.next();
        }
        for (Worker first = firstInLine(); first != null; first = firstInLine()) {
            if (!first.pieces.isEmpty()) {
                Batch rows = first.pieces.remove().rows;
                first.heldBytes -= weight(rows);
                first.spare.push(rows);
                return rows;
            }
            if (first.failure != null) {
                throw first.failure;
            }
            team.run(running, number -> workers.get(number).fill());
            long most = Math.min(MOST_WAVE_BYTES, state.context().settings().get(ResourceSettings.WORK_MEM) / running);
            waveBytes = Math.min(WAVE_GROWTH * waveBytes, most);
        }
        return null;
    }

    @Override
    public void close() {
        for (Worker worker : workers) {
            worker.input.close();
            worker.pieces.clear();
            worker.spare.clear();
            worker.heldBytes = 0;
            worker.failure = null;
        }
    }

    private @Nullable Worker firstInLine() {
        Worker first = null;
        for (Worker worker : workers) {
            if (!(worker.ended && worker.pieces.isEmpty())
                    && (first == null || worker.nextPosition() < first.nextPosition())) {
                first = worker;
            }
        }
        return first;
    }

    private static long weight(Batch rows) {
        return rows.retainedBytes() + rows.size();
    }
}
