package rubus.storage.chunk;

/// Something immutable that the [ChunkCache] can keep: a chunk, or what a table kind needs in order to find chunks.
public interface Cacheable {
    long retainedBytes();
}
