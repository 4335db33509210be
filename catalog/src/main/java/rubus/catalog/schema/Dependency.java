package rubus.catalog.schema;

import java.util.Arrays;

/// The fact that one object cannot exist without another: a row of `pg_depend`.
public record Dependency(ObjectAddress dependent, ObjectAddress referenced, Strength strength) {
    /// With its letter in `deptype`.
    public enum Strength {
        /// The referenced object can be dropped only with CASCADE.
        NORMAL('n'),
        /// The dependent goes with it unasked.
        AUTOMATIC('a'),
        /// The dependent is part of it, and cannot be dropped alone.
        INTERNAL('i'),
        /// The dependent is a partition's copy of it, and goes only with it or with the partition.
        PARTITION('P');

        private final char code;

        Strength(char code) {
            this.code = code;
        }

        public static Strength of(char code) {
            return Arrays.stream(values())
                    .filter(each -> each.code == code)
                    .findFirst()
                    .orElseThrow();
        }

        public char code() {
            return code;
        }
    }
}
