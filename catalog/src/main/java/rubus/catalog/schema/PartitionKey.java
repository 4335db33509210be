package rubus.catalog.schema;

import java.util.List;

/// What decides which partition of a table a row belongs in.
///
/// @param parts the columns and expressions of `PARTITION BY`
public record PartitionKey(Strategy strategy, List<StoredExpression> parts) {
    /// With its letter in `partstrat`.
    public enum Strategy {
        LIST('l'),
        RANGE('r');

        private final char code;

        Strategy(char code) {
            this.code = code;
        }

        public char code() {
            return code;
        }
    }

    /// The indexes of all the columns that it reads.
    public List<Integer> columns() {
        return parts.stream()
                .flatMap(part -> part.columns().stream())
                .distinct()
                .toList();
    }
}
