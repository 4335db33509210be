package rubus.catalog.schema;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.type.AnyValue;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The keys of the rows that a partition takes.
public sealed interface PartitionBound {
    /// Those that no other partition takes.
    record Default() implements PartitionBound {}

    record In(List<AnyValue> values) implements PartitionBound {}

    /// From one key up to, but not including, another.
    record Range(Edge from, Edge to) implements PartitionBound {}

    /// One end of a range: some values, and then `MINVALUE` or `MAXVALUE` for the rest of the key's parts.
    ///
    /// @param unbounded how many parts have no value
    record Edge(List<AnyValue> values, int unbounded, boolean isMaximum) {
        /// The edge's place among the keys of a [PartitionMap].
        public Bytes key() {
            BytesBuilder key = new BytesBuilder();
            values.forEach(value -> PartitionMap.append(value, key));
            return isMaximum ? PartitionMap.after(key.view()) : key.view();
        }

        public List<String> words(java.util.function.Function<AnyValue, String> printer) {
            return Stream.concat(
                            values.stream().map(printer),
                            Collections.nCopies(unbounded, isMaximum ? "MAXVALUE" : "MINVALUE").stream())
                    .toList();
        }
    }
}
