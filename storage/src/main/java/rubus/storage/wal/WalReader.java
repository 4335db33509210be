package rubus.storage.wal;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.DataFile;
import rubus.storage.vector.LittleEndian;

/// Reads the records of one run, from a checkpoint's redo position to the end of the log.
public final class WalReader implements AutoCloseable {
    private static final int WINDOW_BYTES = 1 << 18;

    private final WalDirectory directory;
    private final long run;
    private final long[] fileNumbers;
    private final WalRecord record = new WalRecord();
    private final byte[] header = new byte[WalRecord.HEADER_BYTES];
    private final byte[] window = new byte[WINDOW_BYTES];
    private final ByteBuffer inWindow = ByteBuffer.wrap(window).order(ByteOrder.LITTLE_ENDIAN);
    private boolean isInWindow;
    private int typeInWindow;
    private long windowStart;
    private int windowLength;
    private @Nullable DataFile file;
    private long fileNumber = -1;
    private long position;

    public WalReader(WalDirectory directory, long redo, long run) {
        this.directory = directory;
        this.run = run;
        this.position = redo;
        this.fileNumbers = directory.numbers();
    }

    /// Finds the end of the log and makes it durable up to there, before any page can depend on it.
    ///
    /// A killed process leaves records in the kernel's cache, where after a failed sync they even count as clean.
    /// So those that nothing vouches for are written again.
    public static long secure(WalDirectory directory, long redo, long run) {
        long durable = redo;
        try (WalReader reader = new WalReader(directory, redo, run)) {
            for (long start = redo; reader.next(); start = reader.position) {
                int lag = reader.record.storedLag();
                durable = lag == WalRecord.UNKNOWN_LAG ? durable : Math.max(durable, start - lag);
            }
            reader.rewrite(durable);
            return reader.position;
        }
    }

    /// Moves to the next record, or returns false at the end of the log.
    public boolean next() {
        isInWindow = false;
        if (readRecord(position)) {
            position += record.length();
            return true;
        }
        requireEndOfLog();
        return false;
    }

    /// Moves to a record that [#secure] has passed, and so is neither checked again nor, if the window holds it,
    /// copied.
    public void nextSecured() {
        int offset = (int) (position - windowStart);
        int length = position >= windowStart && position + WalRecord.HEADER_BYTES <= windowStart + windowLength
                ? LittleEndian.getInt(window, offset + WalRecord.LENGTH)
                : 0;
        isInWindow = length > 0 && length <= windowLength - offset;
        if (isInWindow) {
            inWindow.limit(offset + length).position(offset + WalRecord.HEADER_BYTES);
            typeInWindow = window[offset + WalRecord.TYPE_AND_LAG];
            position += length;
        } else if (!next()) {
            throw new SqlException(
                    SqlState.DATA_CORRUPTED,
                    "write-ahead log changed at " + WalDirectory.format(position) + " during recovery");
        }
    }

    public RecordType type() {
        return isInWindow ? RecordType.of(typeInWindow) : record.storedType();
    }

    public ByteBuffer body() {
        return isInWindow ? inWindow : record.body();
    }

    /// The position after the current record.
    public long position() {
        return position;
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
            file = null;
        }
    }

    private void rewrite(long from) {
        for (long at = from; at < position && moveWindowTo(at); ) {
            long end = Math.min(position, windowStart + windowLength);
            DataFile target = Objects.requireNonNull(open(at / directory.fileBytes()));
            target.write(
                    at % directory.fileBytes(), MemorySegment.ofArray(window).asSlice(at - windowStart, end - at));
            if (end == position || end % directory.fileBytes() == 0) {
                target.sync();
            }
            at = end;
        }
    }

    private boolean readRecord(long at) {
        if (!read(at, header, header.length) || LittleEndian.getInt(header, WalRecord.TAG) != WalRecord.tag(at, run)) {
            return false;
        }
        // The last byte is tried first, so that a garbled length allocates nothing.
        int length = LittleEndian.getInt(header, WalRecord.LENGTH);
        if (length < WalRecord.HEADER_BYTES || (length > WINDOW_BYTES && !moveWindowTo(at + length - 1))) {
            return false;
        }
        record.prepareToRead(length);
        return read(at, record.array(), length) && record.isIntact(at, run);
    }

    /// Searches the rest of this file, and the start of each later one, for a record that vouches for the bad one.
    private void requireEndOfLog() {
        for (long number : fileNumbers) {
            long start = number * directory.fileBytes();
            long limit =
                    start + (start <= position ? directory.fileBytes() : Math.min(directory.fileBytes(), WINDOW_BYTES));
            for (long at = Math.max(start, position + 1); at < limit && moveWindowTo(at); at = nextCandidate(at + 1)) {
                if (mayStartRecord(at) && readRecord(at) && vouches(at)) {
                    throw new SqlException(
                                    SqlState.DATA_CORRUPTED,
                                    "write-ahead log is damaged at " + WalDirectory.format(position) + " in file \""
                                            + directory.file(position / directory.fileBytes()) + "\"")
                            .detail("The record at " + WalDirectory.format(at)
                                    + " shows that the log was durable past that point.")
                            .hint("Restore the data directory from a backup.");
                }
            }
        }
    }

    /// Passes over the positions in the window at which no record starts.
    private long nextCandidate(long from) {
        long at = from;
        while (at >= windowStart && !mayStartRecord(at)) {
            at++;
        }
        return at;
    }

    private boolean mayStartRecord(long at) {
        int tagOffset = (int) (at - windowStart) + WalRecord.TAG;
        return tagOffset + Integer.BYTES > windowLength
                || LittleEndian.getInt(window, tagOffset) == WalRecord.tag(at, run);
    }

    private boolean vouches(long at) {
        return record.storedLag() != WalRecord.UNKNOWN_LAG && at - record.storedLag() > position;
    }

    private boolean read(long at, byte[] target, int length) {
        int done = 0;
        while (done < length) {
            if (!moveWindowTo(at + done)) {
                return false;
            }
            int offset = (int) (at + done - windowStart);
            int count = Math.min(length - done, windowLength - offset);
            System.arraycopy(window, offset, target, done, count);
            done += count;
        }
        return true;
    }

    /// Returns false if no file holds the position.
    private boolean moveWindowTo(long at) {
        if (at < windowStart || at >= windowStart + windowLength) {
            DataFile source = open(at / directory.fileBytes());
            long offset = at % directory.fileBytes();
            long wanted = Math.min(WINDOW_BYTES, directory.fileBytes() - offset);
            windowStart = at;
            windowLength = source == null
                    ? 0
                    : source.read(offset, MemorySegment.ofArray(window).asSlice(0, wanted));
        }
        return windowLength > 0;
    }

    private @Nullable DataFile open(long number) {
        if (number != fileNumber) {
            close();
            fileNumber = number;
            if (Arrays.binarySearch(fileNumbers, number) >= 0) {
                file = directory.fileSystem().open(directory.file(number));
            }
        }
        return file;
    }
}
