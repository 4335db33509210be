package rubus.storage.lock;

import java.util.List;

public final class LockManager {
    public List<LockStatus> list() {
        throw new UnsupportedOperationException();
    }

    public List<Integer> blockingPids(int pid) {
        throw new UnsupportedOperationException();
    }
}
