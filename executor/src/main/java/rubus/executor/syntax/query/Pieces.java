package rubus.executor.syntax.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// Finds the piece that an identifier in the library's tree stands for.
record Pieces(List<Piece> all) {
    private static final String PREFIX = "_";

    static String nameOf(int index) {
        return PREFIX + index;
    }

    Piece get(String name) {
        return all.get(Integer.parseInt(name, PREFIX.length(), name.length(), 10));
    }

    <T extends Piece> T get(String name, Class<T> type) {
        return expect(get(name), type);
    }

    /// Refuses a tree in which the library has put something other than what the rewriters meant.
    static <T> T expect(@Nullable Object node, Class<T> type) {
        if (!type.isInstance(node)) {
            throw unexpected();
        }
        return type.cast(node);
    }

    static SqlException unexpected() {
        return SqlException.notSupported("this form of query");
    }
}
