package rubus.storage.lock;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/// Who holds one lock and who waits for it. Guarded by the mutex of the [LockManager].
///
/// A request is granted when it conflicts neither with another owner's lock nor with a request ahead of it.
final class LockQueue {
    final LockTag tag;

    /// Each holder's set of modes.
    private final Map<LockOwner, Integer> holders = new LinkedHashMap<>(2);

    private final List<LockRequest> waiters = new ArrayList<>();

    LockQueue(LockTag tag) {
        this.tag = tag;
    }

    boolean isIdle() {
        return holders.isEmpty() && waiters.isEmpty();
    }

    void grant(LockOwner owner, LockMode mode) {
        holders.put(owner, modesOf(owner) | mode.bit());
    }

    boolean tryGrant(LockOwner owner, LockMode mode) {
        int ahead = 0;
        for (int i = placeFor(owner) - 1; i >= 0; i--) {
            ahead |= waiters.get(i).mode.bit();
        }
        if (mode.conflictsWithAny(ahead | modesOfOthers(owner))) {
            return false;
        }
        grant(owner, mode);
        return true;
    }

    LockRequest enqueue(LockOwner owner, LockMode mode) {
        LockRequest request = new LockRequest(owner, this, mode);
        waiters.add(placeFor(owner), request);
        owner.waiting = request;
        return request;
    }

    void withdraw(LockRequest request) {
        waiters.remove(request);
        request.owner.waiting = null;
        grantWaiters();
    }

    void moveToFront(LockRequest request) {
        waiters.remove(request);
        waiters.addFirst(request);
        grantWaiters();
    }

    void release(LockOwner owner, LockMode mode) {
        int remaining = modesOf(owner) & ~mode.bit();
        if (remaining == 0) {
            holders.remove(owner);
        } else {
            holders.put(owner, remaining);
        }
        grantWaiters();
    }

    /// The other owners that hold the lock in a mode that conflicts with `mode`.
    List<LockOwner> conflictingHolders(LockOwner asker, LockMode mode) {
        return holders.keySet().stream()
                .filter(holder -> holder != asker && mode.conflictsWithAny(modesOf(holder)))
                .toList();
    }

    /// The owners of the conflicting requests ahead of this one.
    List<LockOwner> conflictingWaiters(LockRequest request) {
        return waiters.subList(0, waiters.indexOf(request)).stream()
                .filter(ahead -> request.mode.conflictsWith(ahead.mode))
                .map(ahead -> ahead.owner)
                .toList();
    }

    void list(List<LockStatus> list) {
        holders.forEach((holder, modes) -> {
            for (LockMode mode : LockMode.values()) {
                if ((modes & mode.bit()) != 0) {
                    list.add(new LockStatus(tag, mode, holder.virtualTransaction(), false, null));
                }
            }
        });
        for (LockRequest request : waiters) {
            list.add(new LockStatus(tag, request.mode, request.owner.virtualTransaction(), false, request.since));
        }
    }

    /// A holder goes ahead of the first request that is waiting for it. Behind that one it would be deadlocked.
    private int placeFor(LockOwner owner) {
        int held = modesOf(owner);
        for (int i = 0; i < waiters.size(); i++) {
            if (waiters.get(i).mode.conflictsWithAny(held)) {
                return i;
            }
        }
        return waiters.size();
    }

    private void grantWaiters() {
        int ahead = 0;
        for (Iterator<LockRequest> requests = waiters.iterator(); requests.hasNext(); ) {
            LockRequest request = requests.next();
            if (request.mode.conflictsWithAny(ahead | modesOfOthers(request.owner))) {
                ahead |= request.mode.bit();
            } else {
                requests.remove();
                grant(request.owner, request.mode);
                request.owner.waiting = null;
                request.granted = true;
                LockSupport.unpark(request.thread);
            }
        }
    }

    private int modesOf(LockOwner owner) {
        return holders.getOrDefault(owner, 0);
    }

    private int modesOfOthers(LockOwner owner) {
        int modes = 0;
        for (Map.Entry<LockOwner, Integer> holder : holders.entrySet()) {
            if (holder.getKey() != owner) {
                modes |= holder.getValue();
            }
        }
        return modes;
    }
}
