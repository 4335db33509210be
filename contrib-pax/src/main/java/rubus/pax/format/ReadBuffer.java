package rubus.pax.format;

/// Memory into which one reader reads encoded streams, kept from one to the next unless a stream is very large.
public final class ReadBuffer {
    private final int mostBytes;
    private byte[] kept = new byte[0];

    public ReadBuffer(int mostBytes) {
        this.mostBytes = mostBytes;
    }

    byte[] ofAtLeast(int length) {
        if (length > mostBytes) {
            return new byte[length];
        }
        if (length > kept.length) {
            kept = new byte[Math.clamp(2L * kept.length, length, mostBytes)];
        }
        return kept;
    }
}
