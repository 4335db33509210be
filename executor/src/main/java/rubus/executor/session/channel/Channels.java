package rubus.executor.session.channel;

import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import rubus.storage.error.SqlException;

/// Who listens to what, in all databases of a server.
public final class Channels {
    private record Address(int database, String channel) {}

    private final Map<Address, Set<Inbox>> listeners = new HashMap<>();

    /// How full the fullest inbox is, from 0 to 1.
    public synchronized double usage() {
        return Math.min(
                1,
                listeners.values().stream()
                        .flatMap(Set::stream)
                        .mapToDouble(Inbox::usage)
                        .max()
                        .orElse(0));
    }

    synchronized void subscribe(int database, String channel, Inbox inbox) {
        listeners
                .computeIfAbsent(new Address(database, channel), _ -> new HashSet<>())
                .add(inbox);
    }

    synchronized void unsubscribe(int database, String channel, Inbox inbox) {
        listeners.computeIfPresent(
                new Address(database, channel),
                (_, inboxes) -> inboxes.remove(inbox) && inboxes.isEmpty() ? null : inboxes);
    }

    synchronized void requireRoom(int database, Notification notification) {
        if (audience(database, notification).stream().anyMatch(inbox -> inbox.usage() >= 1)) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "too many notifications in the NOTIFY queue")
                    .hint("A session that listens has not ended its transaction, or is not reading.");
        }
    }

    /// Every listener gets them in this order, with no others in between.
    synchronized void post(int database, Collection<Notification> notifications) {
        notifications.forEach(
                notification -> audience(database, notification).forEach(inbox -> inbox.add(notification)));
    }

    private Set<Inbox> audience(int database, Notification notification) {
        return listeners.getOrDefault(new Address(database, notification.channel()), Set.of());
    }
}
