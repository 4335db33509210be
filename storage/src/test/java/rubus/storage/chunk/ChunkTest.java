package rubus.storage.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import rubus.storage.file.RelationFile;
import rubus.storage.filter.Order;
import rubus.storage.filter.Range;
import rubus.storage.filter.RowTest;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Screening;
import rubus.storage.filter.Term;
import rubus.storage.value.Samples;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

class ChunkTest {
    /// The scanner gives just the visible rows that pass, and counts the others as removed.
    @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
    void scansEveryVisibleRowThatMatches(@ForAll long seed) {
        Random random = new Random(seed);
        ValueType type = Samples.TYPES.get(random.nextInt(Samples.TYPES.size()));
        int count = 1 + random.nextInt(random.nextBoolean() ? 5000 : 50);
        Vector values = Samples.column(type, count, 200, random);
        BitSet hidden = new BitSet();
        random.ints(random.nextBoolean() ? 0 : count / 2, 0, count).forEach(hidden::set);
        Order order = (left, right) -> key(type, left).compareTo(key(type, right));
        Vector constant = Range.single(values, random.nextInt(count));
        int answers = 1 + random.nextInt(6);
        ScanFilter.Comparison filter = new ScanFilter.Comparison(
                new Term.Column(0),
                new Term.Constant(constant),
                order,
                (answers & 1) != 0,
                (answers & 2) != 0,
                (answers & 4) != 0,
                true);

        Counts counts = new Counts();
        ChunkScanner scanner = new ChunkScanner(new Batch(type.newVector(), new LongVector()), new int[] {0, -1});
        restrict(scanner, filter, counts);
        int visible = scanner.start(new Group(List.of(Chunk.of(type, values, count), numbers(0, count)), hidden));
        BitSet given = new BitSet();
        for (Batch batch = scanner.next(); batch != null; batch = scanner.next()) {
            for (int i = 0; i < batch.size(); i++) {
                int row = (int) batch.longs(1).get(i);
                assertThat(Samples.boxedAt(batch.column(0), i)).isEqualTo(Samples.boxedAt(values, row));
                assertThat(passes(filter, Range.single(values, row))).isTrue();
                given.set(row);
            }
        }
        assertThat(given.intersects(hidden)).isFalse();
        assertThat(visible).isEqualTo(count - hidden.cardinality());
        assertThat(counts.removed).isEqualTo(visible - given.cardinality());
        given.or(hidden);
        for (int row = given.nextClearBit(0); row < count; row = given.nextClearBit(row + 1)) {
            if (!values.isNull(row) && !constant.isNull(0)) {
                int sign = Integer.signum(order.compare(Range.single(values, row), constant));
                assertThat(answers & (1 << (sign + 1))).isZero();
            }
        }
    }

    @Test
    void asksForOtherColumnsOnlyIfTheFilterLeavesRows() {
        Counts counts = new Counts();
        ChunkScanner scanner = new ChunkScanner(new Batch(new LongVector(), new LongVector()), new int[] {0, 1});
        LongVector limit = new LongVector();
        limit.set(0, 10);
        Order order = (left, right) -> Long.compare(((LongVector) left).get(0), ((LongVector) right).get(0));
        restrict(
                scanner,
                new ScanFilter.Comparison(
                        new Term.Column(0), new Term.Constant(limit), order, true, false, false, true),
                counts);

        scanner.start(new Group(List.of(numbers(10, 100)), new BitSet()));
        assertThat(scanner.next()).isNull();
        scanner.start(new Group(List.of(numbers(7, 100), numbers(0, 100)), new BitSet()));
        assertThat(Samples.boxed(scanner.next().column(1), 3)).containsExactly(0L, 1L, 2L);
        assertThat(scanner.next()).isNull();
        assertThat(counts.removed).isEqualTo(197);
        assertThat(counts.named).isEqualTo(Map.of("Chunks Scanned", 1L, "Chunks Skipped", 1L));
    }

    @Test
    void takesAsFewBytesAsTheValuesNeed() {
        assertThat(numbers(1L << 40, 256).retainedBytes()).isEqualTo(256);
        assertThat(numbers(-5, 257).retainedBytes()).isEqualTo(2 * 257);
        BytesVector modes = new BytesVector();
        modes.reset(1000);
        IntStream.range(0, 1000).forEach(row -> modes.setString(row, row % 3 == 0 ? "AIR" : "TRUCK"));
        assertThat(Chunk.of(Samples.TEXT, modes, 1000).retainedBytes()).isLessThan(1050);
    }

    @Test
    void cacheStaysWithinItsBoundAndKnowsWhereAChunkEnds() {
        ChunkCache cache = new ChunkCache(100_000);
        RelationFile relation = new RelationFile(0, 5, 16_384);
        Chunk chunk = numbers(0, 5000);
        List<ChunkKey> keys = IntStream.range(0, 50)
                .mapToObj(column -> new ChunkKey(relation, 1, column, 1))
                .toList();
        keys.forEach(key -> cache.put(key, 5000, chunk));
        List<ChunkKey> kept =
                keys.stream().filter(key -> cache.find(key, 5000) != null).toList();
        assertThat(kept).hasSizeBetween(5, 10);
        assertThat(cache.find(kept.getFirst(), 5100)).isNull();
        cache.forget(key -> key.relation().equals(relation));
        assertThat(cache.find(kept.getFirst(), 5000)).isNull();
    }

    @Test
    void cacheTakesInANewScanAtOnceHoweverOftenTheOldOneRan() {
        ChunkCache cache = new ChunkCache(1000 * 1320);
        for (int pass = 0; pass < 20; pass++) {
            scan(cache, 0, 900);
        }
        scan(cache, 1, 900);
        assertThat(scan(cache, 1, 900)).isGreaterThan(850);
    }

    @Test
    void cacheKeepsPartOfAScanThatIsTooLargeForIt() {
        ChunkCache cache = new ChunkCache(600 * 1320);
        for (int pass = 0; pass < 5; pass++) {
            scan(cache, 0, 900);
        }
        assertThat(scan(cache, 0, 900)).isBetween(500, 600);
    }

    /// Reads a column's chunks, each of which takes 1,320 bytes, and returns how many were in the cache.
    private static int scan(ChunkCache cache, int column, int chunks) {
        Chunk chunk = numbers(0, 500);
        int found = 0;
        for (int first = 0; first < chunks; first++) {
            ChunkKey key = new ChunkKey(new RelationFile(0, 5, 16_384), 1, column, first);
            if (cache.find(key, first) != null) {
                found++;
            } else {
                cache.put(key, first, chunk);
            }
        }
        return found;
    }

    private static Chunk numbers(long first, int count) {
        LongVector values = new LongVector();
        values.reset(count);
        Arrays.setAll(values.slots(), row -> first + row);
        return Chunk.of(Samples.INT8, values, count);
    }

    private static Bytes key(ValueType type, Vector value) {
        BytesBuilder key = new BytesBuilder();
        type.writeKey(value, 0, key);
        return key.view();
    }

    private record Group(List<Chunk> chunks, BitSet hiddenRows) implements RowGroup {
        @Override
        public int rowCount() {
            return chunks.getFirst().rowCount();
        }

        @Override
        public Chunk chunk(int position) {
            return chunks.get(position);
        }
    }

    private static final class Counts implements ScanCounters {
        final Map<String, Long> named = new HashMap<>();
        long removed;

        @Override
        public void removeRows(long rows) {
            removed += rows;
        }

        @Override
        public void add(String name, long amount) {
            named.merge(name, amount, Long::sum);
        }
    }

    private static boolean passes(ScanFilter.Comparison filter, Vector value) {
        Vector constant = ((Term.Constant) filter.right()).value();
        if (value.isNull(0) || constant.isNull(0)) {
            return false;
        }
        int sign = filter.order().compare(value, constant);
        return sign < 0 ? filter.ifLess() : sign == 0 ? filter.ifEqual() : filter.ifGreater();
    }

    private static void restrict(ChunkScanner scanner, ScanFilter.Comparison filter, Counts counts) {
        RowTest test = new RowTest() {
            @Override
            public int[] positions() {
                return new int[] {0};
            }

            @Override
            public ScanFilter summary() {
                return filter;
            }

            @Override
            public boolean cannotFail() {
                return true;
            }

            @Override
            public void select(Batch rows, Selection candidates, Selection passed) {
                passed.clear(candidates.size());
                IntStream.range(0, candidates.size())
                        .map(candidates::row)
                        .filter(row -> passes(filter, Range.single(rows.column(0), row)))
                        .forEach(passed::add);
            }
        };
        Screening screening = new Screening(List.of(test), BitSet.valueOf(new long[] {3}), counts);
        scanner.restrict(screening, screening.summary());
    }
}
