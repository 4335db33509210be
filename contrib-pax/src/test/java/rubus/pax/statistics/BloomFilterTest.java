package rubus.pax.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import rubus.catalog.type.builtin.Types;
import rubus.pax.proto.ColumnStatistics;
import rubus.storage.value.PostgresHash;
import rubus.storage.vector.LongVector;

class BloomFilterTest {
    private static final int FULL_GROUP = 131_072;

    @Test
    void rejectsMostAbsentValuesOnAFullGroup() {
        StatisticsCollector collector = collect(FULL_GROUP);
        ColumnStatistics group = collector.finishGroup(false);
        IntPredicate passes =
                value -> BloomFilter.mightContain(group.getBloom(), group.getBloomBits(), PostgresHash.ofInt(value));
        assertThat(IntStream.range(0, FULL_GROUP).allMatch(passes)).isTrue();
        assertThat(IntStream.range(-10_000, 0).filter(passes).count()).isLessThan(300);
        assertThat(collector.finishFile().hasBloom()).isFalse();
    }

    @Test
    void shrinksForFewDistinctValues() {
        StatisticsCollector collector = collect(100);
        assertThat(collector.finishGroup(false).getBloomBits().size()).isEqualTo(128);
        assertThat(collector.finishFile().getBloomBits().size()).isEqualTo(128);
    }

    private static StatisticsCollector collect(int distinct) {
        LongVector values = new LongVector();
        values.reset(FULL_GROUP);
        Arrays.setAll(values.slots(), row -> row % distinct);
        StatisticsCollector collector = new StatisticsCollector(null, Types.INT4, 10_240);
        collector.add(values, IntStream.range(0, FULL_GROUP).toArray(), FULL_GROUP, 0);
        return collector;
    }
}
