package rubus.regress.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// One part of a server's answer to a query.
public sealed interface Reply {
    record Notice(
            String severity,
            String state,
            String message,
            @Nullable String detail) implements Reply {}

    record Rows(List<Column> columns, List<List<@Nullable String>> values) implements Reply {}

    /// What COPY TO STDOUT sent.
    record CopyData(String text) implements Reply {}

    record Tag(String text) implements Reply {}

    record Failure(String state, String message) implements Reply {}

    record Column(String name, int typeOid, int typmod) {}
}
