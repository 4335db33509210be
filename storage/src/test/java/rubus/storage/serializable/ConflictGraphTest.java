package rubus.storage.serializable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

class ConflictGraphTest {
    private static final int TABLE = 1;
    private static final int INDEX = 2;
    private static final int ROWS = 4;

    private final ConflictGraph graph = new ConflictGraph();

    /// A transaction of a toy store with snapshot isolation. A row's versions are the writers that committed it.
    private static final class Actor {
        final SerializableTransaction tracked;
        final long xid;
        final int[] visibleVersions;
        final Set<Integer> read = new HashSet<>();
        final Set<Integer> written = new HashSet<>();

        Actor(SerializableTransaction tracked, long xid, int[] visibleVersions) {
            this.tracked = tracked;
            this.xid = xid;
            this.visibleVersions = visibleVersions;
        }
    }

    @Test
    void writeSkewFailsAtTheSecondCommit() {
        SerializableTransaction first = begin(10);
        SerializableTransaction second = begin(11);
        first.readTable(TABLE);
        second.readTable(TABLE);
        first.insertRows(TABLE);
        second.insertRows(TABLE);
        commit(first);
        assertThatThrownBy(second::prepareCommit).hasMessageContaining("read/write dependencies");
    }

    @Test
    void onlyKeysInsideARangeConflict() {
        SerializableTransaction first = begin(10);
        SerializableTransaction second = begin(11);
        first.readRange(TABLE, INDEX, Bytes.of("b"), Bytes.of("c"));
        second.readTable(TABLE);
        first.insertRows(TABLE);
        commit(first);
        second.insertRows(TABLE);
        second.insertKey(TABLE, INDEX, Bytes.of("az"));
        second.insertKey(TABLE, INDEX, Bytes.of("d"));
        second.insertKey(TABLE, INDEX + 1, Bytes.of("b"));
        assertThatThrownBy(() -> second.insertKey(TABLE, INDEX, Bytes.of("cz"))).isInstanceOf(SqlException.class);
    }

    @Test
    void aLongTransactionStillConflictsWithMergedOnes() {
        SerializableTransaction old = begin(10);
        SerializableTransaction early = begin(11);
        early.readRow(TABLE, 0, 1);
        commit(early);
        for (int xid = 12; xid < 5000; xid++) {
            commit(begin(xid));
        }
        old.readPast(11);
        assertThatThrownBy(() -> old.writeRow(TABLE, 0, 1)).isInstanceOf(SqlException.class);
    }

    @Test
    void aSnapshotIsUnsafeIfAWriterInItHasReadPastAnEarlierCommit() {
        SerializableTransaction pivot = begin(10);
        SerializableTransaction early = graph.begin(true, () -> {});
        commit(begin(11));
        SerializableTransaction late = graph.begin(true, () -> {});
        pivot.readPast(11);
        commit(pivot);
        assertThat(early.awaitSafeSnapshot(new Cancellation())).isTrue();
        assertThat(late.awaitSafeSnapshot(new Cancellation())).isFalse();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void randomHistoriesHaveNoCycle(long seed) {
        Random random = new Random(seed);
        List<List<Actor>> versions =
                Stream.<List<Actor>>generate(ArrayList::new).limit(ROWS).toList();
        List<Actor> running = new ArrayList<>();
        List<Actor> committed = new ArrayList<>();
        for (int step = 0; step < 20_000; step++) {
            if (running.size() < 4) {
                int[] visible = versions.stream().mapToInt(List::size).toArray();
                running.add(new Actor(graph.begin(false, () -> {}), step + 3, visible));
            }
            Actor actor = running.get(random.nextInt(running.size()));
            int row = random.nextInt(ROWS);
            try {
                switch (random.nextInt(6)) {
                    case 0 -> {
                        commit(actor.tracked);
                        running.remove(actor);
                        committed.add(actor);
                        actor.written.forEach(written -> versions.get(written).add(actor));
                    }
                    case 1 -> write(actor, row, versions.get(row), running);
                    default -> read(actor, row, versions.get(row), running);
                }
            } catch (SqlException e) {
                actor.tracked.finish(false);
                running.remove(actor);
            }
        }
        assertThat(committed).hasSizeGreaterThan(1000);
        assertThat(inSerialOrder(committed, versions)).hasSameSizeAs(committed);
    }

    private static void read(Actor actor, int row, List<Actor> versions, List<Actor> running) {
        actor.read.add(row);
        actor.tracked.readRow(TABLE, 0, row);
        Stream.concat(versions.stream().skip(actor.visibleVersions[row]), running.stream())
                .filter(writer -> writer != actor && writer.written.contains(row))
                .findFirst()
                .ifPresent(writer -> actor.tracked.readPast(writer.xid));
    }

    /// A write that would have to wait, or that comes second, is left out.
    private static void write(Actor actor, int row, List<Actor> versions, List<Actor> running) {
        if (versions.size() == actor.visibleVersions[row]
                && running.stream().noneMatch(other -> other.written.contains(row))) {
            if (actor.written.isEmpty()) {
                actor.tracked.addXid(actor.xid);
            }
            actor.written.add(row);
            actor.tracked.writeRow(TABLE, 0, row);
        }
    }

    /// Sorts by the dependencies; the members of a cycle are left out.
    private static List<Actor> inSerialOrder(List<Actor> committed, List<List<Actor>> versions) {
        Map<Actor, Set<Actor>> before = new HashMap<>();
        committed.forEach(actor -> before.put(actor, new HashSet<>()));
        for (Actor actor : committed) {
            for (int row = 0; row < ROWS; row++) {
                int seen = actor.visibleVersions[row];
                List<Actor> writers = versions.get(row);
                if (actor.read.contains(row) || actor.written.contains(row)) {
                    if (seen > 0) {
                        Objects.requireNonNull(before.get(actor)).add(writers.get(seen - 1));
                    }
                    if (seen < writers.size() && writers.get(seen) != actor) {
                        Objects.requireNonNull(before.get(writers.get(seen))).add(actor);
                    }
                }
            }
        }
        Set<Actor> ordered = new LinkedHashSet<>();
        for (int size = -1; size < ordered.size(); ) {
            size = ordered.size();
            committed.stream()
                    .filter(actor -> ordered.containsAll(before.getOrDefault(actor, Set.of())))
                    .forEach(ordered::add);
        }
        return List.copyOf(ordered);
    }

    private SerializableTransaction begin(long xid) {
        SerializableTransaction transaction = graph.begin(false, () -> {});
        transaction.addXid(xid);
        return transaction;
    }

    private static void commit(SerializableTransaction transaction) {
        transaction.prepareCommit();
        transaction.finish(true);
    }
}
