package rubus.storage.vector;

/// A reusable buffer that does not stay large after one large value, since writers live as long as cached plans.
public final class Scratch {
    private static final int LARGEST_KEPT_BYTES = 128 * 1024;

    private BytesBuilder builder = new BytesBuilder();

    public BytesBuilder builder() {
        return builder;
    }

    public void reset() {
        if (builder.array().length > LARGEST_KEPT_BYTES) {
            builder = new BytesBuilder();
        } else {
            builder.clear();
        }
    }
}
