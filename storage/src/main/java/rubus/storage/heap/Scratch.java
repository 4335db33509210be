package rubus.storage.heap;

import rubus.storage.page.Page;
import rubus.storage.vector.BytesBuilder;

/// A reusable buffer that does not stay large after one large value, since writers live as long as cached plans.
final class Scratch {
    private static final int LARGEST_KEPT_BYTES = 4 * Page.SIZE;

    private BytesBuilder builder = new BytesBuilder();

    BytesBuilder builder() {
        return builder;
    }

    void reset() {
        if (builder.array().length > LARGEST_KEPT_BYTES) {
            builder = new BytesBuilder();
        } else {
            builder.clear();
        }
    }
}
