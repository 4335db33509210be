package rubus.catalog.setting;

import static rubus.catalog.setting.Setting.Context.SERVER;
import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.SettingTypes.bytes;
import static rubus.catalog.setting.Unit.KILOBYTES;
import static rubus.catalog.setting.Unit.PAGES;

/// Memory. Sizes are in bytes, and their defaults grow with the heap that the JVM was given.
public final class ResourceSettings {
    /// What a load into a column table needs for a group of wide rows, and a small heap must have beside the cache.
    private static final long LOAD_BYTES = 192 << 20;

    /// From this size on, the fixed needs of a server are a small part of the heap, and a query may have more of it.
    private static final long LARGE_HEAP_BYTES = 4L << 30;

    public static final Setting<Long> SHARED_BUFFERS = new Setting<>(
            "shared_buffers",
            bytes(PAGES, 16),
            shareOfHeap(2, 16, 4096),
            SERVER,
            "The size of the buffer pool, which is outside the heap.");

    public static final Setting<Long> CHUNK_CACHE_SIZE = new Setting<>(
            "chunk_cache_size",
            bytes(KILOBYTES, 0),
            Math.min(
                    shareOfHeap(3, 4, 65_536),
                    Math.max(4 << 20, (Runtime.getRuntime().maxMemory() - LOAD_BYTES) / 2)),
            SERVER,
            "The part of the heap that keeps decoded columns of column tables.");

    public static final Setting<Long> WORK_MEM = new Setting<>(
            "work_mem",
            bytes(KILOBYTES, 64),
            shareOfHeap(Runtime.getRuntime().maxMemory() < LARGE_HEAP_BYTES ? 16 : 8, 4, 2048),
            USER,
            "The memory that a query may use before it spills to disk.");

    public static final Setting<Long> MAINTENANCE_WORK_MEM = new Setting<>(
            "maintenance_work_mem",
            bytes(KILOBYTES, 1024),
            shareOfHeap(8, 8, 1024),
            USER,
            "The memory for a vacuum or an index build.");

    private ResourceSettings() {}

    private static long shareOfHeap(int divisor, int leastMegabytes, int mostMegabytes) {
        long megabytes = (Runtime.getRuntime().maxMemory() >> 20) / divisor;
        return (long) Math.clamp(megabytes, leastMegabytes, mostMegabytes) << 20;
    }
}
