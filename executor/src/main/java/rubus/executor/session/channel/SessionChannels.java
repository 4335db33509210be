package rubus.executor.session.channel;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedCollection;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.ChannelCommand;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.vector.Bytes;

/// One session's subscriptions, and what its transaction will do to the channels if it commits.
public final class SessionChannels {
    private static final int MAX_CHANNEL_BYTES = 63;
    private static final int MAX_PAYLOAD_BYTES = 7999;

    private final Channels channels;
    private final int database;
    private final int processId;
    private final Inbox inbox;
    private final Set<String> subscribed = new LinkedHashSet<>();
    private final List<Runnable> pendingChanges = new ArrayList<>();
    private final SequencedSet<Notification> pendingNotifications = new LinkedHashSet<>();

    /// Other threads call `wake` when they have left a notification.
    public SessionChannels(Channels channels, int database, int processId, Runnable wake) {
        this.channels = channels;
        this.database = database;
        this.processId = processId;
        this.inbox = new Inbox(wake);
    }

    /// Returns the command's tag.
    public String run(ChannelCommand command, Transaction transaction) {
        return switch (command) {
            case ChannelCommand.Listen(String channel) -> {
                atCommit(transaction, () -> subscribe(channel));
                yield "LISTEN";
            }
            case ChannelCommand.Unlisten unlisten -> {
                atCommit(transaction, () -> unsubscribe(unlisten.channel()));
                yield "UNLISTEN";
            }
            case ChannelCommand.Notify(String channel, String payload) -> {
                send(transaction, channel, payload);
                yield "NOTIFY";
            }
        };
    }

    public List<String> subscribed() {
        return List.copyOf(subscribed);
    }

    /// The oldest notification that the client has not been given.
    public @Nullable Notification poll() {
        return inbox.poll();
    }

    public void close() {
        unsubscribe(null);
    }

    private void send(Transaction transaction, String channel, String payload) {
        if (channel.isEmpty() || Bytes.of(channel).length() > MAX_CHANNEL_BYTES) {
            throw new SqlException(
                    INVALID_PARAMETER_VALUE,
                    channel.isEmpty() ? "channel name cannot be empty" : "channel name too long");
        }
        if (Bytes.of(payload).length() > MAX_PAYLOAD_BYTES) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "payload string too long");
        }
        Notification notification = new Notification(processId, channel, payload);
        channels.requireRoom(database, notification);
        if (pendingNotifications.add(notification)) {
            transaction.addListener(new Pending(pendingNotifications));
        }
    }

    private void atCommit(Transaction transaction, Runnable change) {
        pendingChanges.add(change);
        transaction.addListener(new Pending(pendingChanges));
    }

    private void subscribe(String channel) {
        subscribed.add(channel);
        channels.subscribe(database, channel, inbox);
    }

    private void unsubscribe(@Nullable String only) {
        for (String channel : only == null ? subscribed() : List.of(only)) {
            subscribed.remove(channel);
            channels.unsubscribe(database, channel, inbox);
        }
    }

    /// Stands for the item that was last added to a collection.
    private final class Pending implements TransactionListener {
        private final SequencedCollection<?> items;

        Pending(SequencedCollection<?> items) {
            this.items = items;
        }

        /// The first to hear of the commit does the work of all.
        @Override
        public void committed() {
            pendingChanges.forEach(Runnable::run);
            pendingChanges.clear();
            if (!pendingNotifications.isEmpty()) {
                channels.post(database, pendingNotifications);
                pendingNotifications.clear();
            }
        }

        @Override
        public void aborted() {
            items.removeLast();
        }
    }
}
