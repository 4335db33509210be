package rubus.catalog.schema;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Names an object as `pg_depend` and `pg_description` do.
///
/// @param column the [number][ColumnDescriptor#number] of a column of the relation; 0 for a whole object
public record ObjectAddress(Kind kind, int oid, int column) {
    /// The kinds of object, with the OIDs of the catalogs that list them.
    public enum Kind {
        RELATION(1259),
        DEFAULT(2604),
        CONSTRAINT(2606),
        RULE(2618),
        ROUTINE(1255),
        TRIGGER(2620),
        TYPE(1247),
        LARGE_OBJECT(2613),
        SCHEMA(2615),
        EXTENSION(3079),
        ROLE(1260),
        DATABASE(1262);

        private final int catalog;

        Kind(int catalog) {
            this.catalog = catalog;
        }

        public static @Nullable Kind listedIn(int catalog) {
            return Arrays.stream(values())
                    .filter(kind -> kind.catalog == catalog)
                    .findFirst()
                    .orElse(null);
        }

        public int catalog() {
            return catalog;
        }

        /// Whether such objects belong to the server rather than to one database.
        public boolean isShared() {
            return this == DATABASE || this == ROLE;
        }

        public ObjectAddress address(int oid) {
            return new ObjectAddress(this, oid, 0);
        }
    }

    public static ObjectAddress ofRelation(int oid) {
        return Kind.RELATION.address(oid);
    }

    /// The column with this [ColumnDescriptor#index].
    public static ObjectAddress ofColumn(int table, int index) {
        return new ObjectAddress(Kind.RELATION, table, index + 1);
    }
}
