package rubus.storage.appendoptimized;

import rubus.storage.append.AppendFile;
import rubus.storage.appendoptimized.block.BlockFile;

/// One group's file, up to an end-of-file. It belongs to one thread.
///
/// Short reads are served from a window, so that a file of one-row blocks does not cost a system call for each.
final class GroupFile implements BlockFile {
    private static final int WINDOW_BYTES = 16 * 1024;
    private static final int SHORT_READ_BYTES = 1024;

    private final AppendFile file;
    private final long end;
    private byte[] window = new byte[0];
    private long windowStart;
    private int windowLength;

    /// Where the last read ended. Reading ahead pays only once two short reads have come close together.
    private long lastEnd = Long.MIN_VALUE / 2;

    GroupFile(AppendFile file, long end) {
        this.file = file;
        this.end = end;
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) {
        boolean isNear = Math.abs(position - lastEnd) <= SHORT_READ_BYTES;
        lastEnd = position + length;
        if (!covers(position, length) && isNear && length <= SHORT_READ_BYTES && position < end) {
            int ahead = (int) Math.min(WINDOW_BYTES, end - position);
            window = window.length < ahead ? new byte[ahead] : window;
            windowLength = 0;
            windowStart = position;
            windowLength = file.read(position, window, 0, ahead);
        }
        if (!covers(position, length)) {
            return file.read(position, into, offset, length);
        }
        System.arraycopy(window, (int) (position - windowStart), into, offset, length);
        return length;
    }

    private boolean covers(long position, int length) {
        return position >= windowStart && position + length <= windowStart + windowLength;
    }
}
