package rubus.executor.logical;

import org.jspecify.annotations.Nullable;

/// A WITH query whose rows are computed once for all who read them. It equals only itself.
public final class CommonTable {
    private final String name;
    private final @Nullable TableReference written;

    public CommonTable(String name, @Nullable TableReference written) {
        this.name = name;
        this.written = written;
    }

    public String name() {
        return name;
    }

    /// The table that the query changes, if it is a write.
    public @Nullable TableReference written() {
        return written;
    }
}
