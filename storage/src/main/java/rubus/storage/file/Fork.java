package rubus.storage.file;

import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// One of the files that together store a relation.
public enum Fork {
    MAIN("main", ""),
    /// Not logged: a damaged page of this fork reads as zeros.
    FREE_SPACE("fsm", "_fsm"),
    VISIBILITY("vm", "_vm");

    private final String label;
    private final String suffix;

    Fork(String label, String suffix) {
        this.label = label;
        this.suffix = suffix;
    }

    /// The fork that a SQL function's argument names; null for `init`, which PostgreSQL knows and no table here has.
    public static @Nullable Fork named(String label) {
        for (Fork fork : values()) {
            if (fork.label.equals(label)) {
                return fork;
            }
        }
        if (!label.equals("init")) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "invalid fork name")
                    .hint("Valid fork names are \"main\", \"fsm\", \"vm\", and \"init\".");
        }
        return null;
    }

    /// The name that SQL functions know the fork by.
    public String label() {
        return label;
    }

    String suffix() {
        return suffix;
    }
}
