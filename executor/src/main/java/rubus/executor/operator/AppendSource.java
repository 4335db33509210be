package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// The rows of several pipelines, one after another.
final class AppendSource implements Source {
    private final List<Pipeline> branches;
    private final boolean shared;
    private int current;
    /// The branches before this one have been opened, and those before [#closed] closed again.
    private int opened;

    private int closed;

    /// @param shared whether other threads use what the branches hold, so that all must be open throughout
    AppendSource(List<Pipeline> branches, boolean shared) {
        this.branches = branches;
        this.shared = shared;
    }

    @Override
    public void open() {
        current = 0;
        opened = 0;
        closed = 0;
        openUpTo(shared ? branches.size() : 0);
    }

    @Override
    public @Nullable Batch next() {
        for (; current < branches.size(); current++) {
            openUpTo(current + 1);
            Batch batch = branches.get(current).next();
            if (batch != null) {
                return batch;
            }
            if (!shared) {
                close();
            }
        }
        return null;
    }

    @Override
    public void close() {
        while (closed < opened) {
            branches.get(closed++).close();
        }
    }

    private void openUpTo(int end) {
        while (opened < end) {
            branches.get(opened++).open();
        }
    }
}
