package rubus.executor.session.channel;

/// What NOTIFY sends.
public record Notification(int senderProcessId, String channel, String payload) {
    private static final int OVERHEAD_BYTES = 96;

    long retainedBytes() {
        return (long) OVERHEAD_BYTES + channel.length() + payload.length();
    }
}
