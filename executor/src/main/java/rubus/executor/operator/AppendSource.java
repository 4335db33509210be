package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// The rows of several pipelines, one after another.
final class AppendSource implements Source {
    private final List<Pipeline> branches;
    private int current;
    private boolean isOpen;

    AppendSource(List<Pipeline> branches) {
        this.branches = branches;
    }

    @Override
    public void open() {
        current = 0;
    }

    @Override
    public @Nullable Batch next() {
        for (; current < branches.size(); current++) {
            if (!isOpen) {
                isOpen = true;
                branches.get(current).open();
            }
            Batch batch = branches.get(current).next();
            if (batch != null) {
                return batch;
            }
            close();
        }
        return null;
    }

    @Override
    public void close() {
        if (isOpen) {
            isOpen = false;
            branches.get(current).close();
        }
    }
}
