package rubus.storage.lock;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Looks for a cycle of waits through one request. Runs under the mutex of the [LockManager].
///
/// A request waits for the holders that it conflicts with, and for conflicting requests ahead of it. A cycle of waits
/// of the first kind is a deadlock. A cycle with a wait of the second kind is broken by changing the order of a queue.
/// Each request looks once, since the one that closes a cycle will find it.
final class DeadlockDetector {
    /// Reordering has no proof of ending, so a tangle that outlasts this counts as a deadlock.
    private static final int MAX_REORDERINGS = 1000;

    private record Wait(LockRequest request, LockOwner blocker, boolean onlyByOrder) {}

    private DeadlockDetector() {}

    /// Throws if the request is in a deadlock.
    static void check(LockRequest request) {
        failIfAny(findCycle(request, false));
        Deque<LockRequest> suspects = new ArrayDeque<>(List.of(request));
        int reorderings = 0;
        while (!suspects.isEmpty()) {
            List<Wait> cycle = findCycle(suspects.getFirst(), true);
            Optional<Wait> movable = cycle.stream().filter(Wait::onlyByOrder).findFirst();
            if (movable.isEmpty()) {
                suspects.removeFirst();
                continue;
            }
            if (++reorderings > MAX_REORDERINGS) {
                failIfAny(cycle);
            }
            // Those that it passes now wait for it, so any new cycle goes through it.
            LockRequest moved = movable.get().request();
            moved.queue.moveToFront(moved);
            suspects.addLast(moved);
        }
    }

    /// The shortest cycle from a request back to its owner; empty if there is none.
    private static List<Wait> findCycle(LockRequest start, boolean countOrder) {
        Map<LockOwner, Wait> reachedBy = new HashMap<>();
        Deque<LockRequest> frontier = new ArrayDeque<>(start.granted ? List.of() : List.of(start));
        while (!frontier.isEmpty() && !reachedBy.containsKey(start.owner)) {
            for (Wait wait : waitsOf(frontier.removeFirst(), countOrder)) {
                LockRequest next = wait.blocker().waiting;
                if (next != null && reachedBy.putIfAbsent(wait.blocker(), wait) == null) {
                    frontier.addLast(next);
                }
            }
        }
        Deque<Wait> cycle = new ArrayDeque<>();
        Wait wait = reachedBy.get(start.owner);
        while (wait != null) {
            cycle.addFirst(wait);
            wait = wait.request() == start ? null : reachedBy.get(wait.request().owner);
        }
        return List.copyOf(cycle);
    }

    private static List<Wait> waitsOf(LockRequest request, boolean countOrder) {
        List<Wait> waits = new ArrayList<>();
        for (LockOwner holder : request.queue.conflictingHolders(request.owner, request.mode)) {
            waits.add(new Wait(request, holder, false));
        }
        if (countOrder) {
            for (LockOwner ahead : request.queue.conflictingWaiters(request)) {
                waits.add(new Wait(request, ahead, true));
            }
        }
        return waits;
    }

    private static void failIfAny(List<Wait> cycle) {
        if (!cycle.isEmpty()) {
            throw new SqlException(SqlState.DEADLOCK_DETECTED, "deadlock detected")
                    .detail(cycle.stream().map(DeadlockDetector::describe).collect(Collectors.joining("\n")));
        }
    }

    private static String describe(Wait wait) {
        LockRequest request = wait.request();
        return "Process " + request.owner.pid() + " waits for " + request.mode.label() + " on "
                + request.queue.tag.describe() + "; blocked by process "
                + wait.blocker().pid() + ".";
    }
}
