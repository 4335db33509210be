package rubus.pax.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.pax.encoding.Words;
import rubus.pax.proto.Checksums;
import rubus.pax.proto.FileColumnStatistics;
import rubus.pax.proto.FileStatistics;
import rubus.pax.proto.Footer;
import rubus.pax.proto.PostScript;
import rubus.pax.proto.StripeInformation;
import rubus.pax.proto.Type;
import rubus.storage.sort.Job;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.Selection;

/// Writes one data file, and its TOAST file if a value needs one.
public final class PorcWriter {
    /// A finished file.
    ///
    /// @param statistics with the checksums
    public record Written(int rows, int length, FileStatistics statistics) {}

    /// A group that is being encoded while the next is filled.
    ///
    /// @param mostBytes more than it can take in the file
    private record ClosedGroup(StripeInformation.Builder stripe, List<Job<ColumnStreams>> columns, long mostBytes) {}

    static final int MAJOR_VERSION = 1;
    private static final String MAGIC = "PORC";

    /// Small groups are gathered into writes of this size, so that a small file is a single write.
    private static final int WRITE_BYTES = 1 << 20;

    /// What a `numeric` that fits in a long takes at most, and so what a value of varying length is reckoned at least.
    private static final int SHORT_VALUE_BYTES = 16;

    /// More than a column adds to a group beside its values, bitmap and offsets.
    private static final int COLUMN_OVERHEAD_BYTES = 256;

    private final List<ColumnPlan> plans;
    private final StorageFormat format;
    private final WriteLimits limits;
    private final FileSink file;
    private final Toast toast;
    private final ColumnBuffer[] columns;
    private final int leastRowBytes;

    private final Footer.Builder footer = Footer.newBuilder();
    private final Checksums.Builder checksums = Checksums.newBuilder();
    private final BytesBuilder unwritten = new BytesBuilder();
    private @Nullable ClosedGroup closed;
    private int[] present = new int[1];
    private long written;
    private int rows;

    private int groupRows;
    private long groupBytes;
    private long groupToastStart;

    public PorcWriter(
            List<ColumnPlan> plans, StorageFormat format, WriteLimits limits, FileSink file, FileSink toastFile) {
        this.plans = plans;
        this.format = format;
        this.limits = limits;
        this.file = file;
        this.toast = new Toast(limits, toastFile);
        this.columns = new ColumnBuffer[plans.size()];
        int rowBytes = 0;
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new ColumnBuffer(plans.get(i), format, toast, limits);
            int length = plans.get(i).column().type().length();
            rowBytes += length == ValueType.VARIABLE_LENGTH ? SHORT_VALUE_BYTES : length;
        }
        this.leastRowBytes = rowBytes;
    }

    public int rows() {
        return rows;
    }

    /// The rows of the open group.
    public int groupRows() {
        return groupRows;
    }

    /// Whether the file has reached a limit, and takes no more rows.
    public boolean isFull() {
        return rows >= limits.fileRows() || (rows > 0 && !hasRoom(1));
    }

    /// Appends selected rows from the `from`th on, as far as the end of a group, and returns how many. The file must
    /// not be full.
    public int append(Batch batch, Selection which, int from) {
        int most = Math.min(which.size() - from, Math.min(limits.groupRows() - groupRows, limits.fileRows() - rows));
        int count = reserve(batch, which, from, most);
        if (present.length < count) {
            present = new int[count];
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(batch.column(i), which, from, count, present);
        }
        rows += count;
        groupRows += count;
        if (groupRows == limits.groupRows()) {
            closeGroup();
        }
        return count;
    }

    public Written finish() {
        boolean full = isFull();
        if (groupRows > 0) {
            closeGroup();
        }
        layOut();
        FileStatistics.Builder statistics = FileStatistics.newBuilder();
        Type.Builder root = Type.newBuilder().setKind(Type.Kind.STRUCT);
        for (int i = 0; i < columns.length; i++) {
            FileColumnStatistics column = columns[i].finishFile();
            statistics.addColumns(column);
            root.addSubtypes(i);
            footer.addColumns(column.getInfo())
                    .addTypes(Type.newBuilder()
                            .setKind(format.kindOf(plans.get(i).column().type())));
        }
        footer.addTypes(0, root)
                .setContentLength(length())
                .setNumberOfRows(rows)
                .setStorageFormat(format.number());
        appendTail();
        flush();
        statistics.setChecksums(checksums).setToastLength(toast.length()).setFull(full);
        return new Written(rows, Math.toIntExact(written), statistics.build());
    }

    /// Counts the next rows against the file's size, up to the one that fills it, and returns how many they are.
    private int reserve(Batch batch, Selection which, int from, int most) {
        long bytes = sizeOf(batch, which, from, from + most);
        if (hasRoom(bytes)) {
            groupBytes += bytes;
            return most;
        }
        int count = 0;
        do {
            groupBytes += sizeOf(batch, which, from + count, from + count + 1);
        } while (++count < most && hasRoom(1));
        return count;
    }

    private long sizeOf(Batch batch, Selection which, int from, int to) {
        long bytes = (long) (to - from) * leastRowBytes;
        for (int column = 0; column < columns.length; column++) {
            if (plans.get(column).column().dropped()) {
                continue;
            }
            if (batch.column(column) instanceof BytesVector values) {
                for (int i = from; i < to; i++) {
                    bytes += values.isNull(which.row(i)) ? 0 : values.length(which.row(i));
                }
            } else if (batch.column(column) instanceof DecimalVector values && !values.isUniform()) {
                for (int i = from; i < to; i++) {
                    bytes += values.isNull(which.row(i)) ? 0 : digitBytes(values.get(which.row(i)));
                }
            }
        }
        return bytes;
    }

    private static int digitBytes(Decimal value) {
        return value.isCompact() || !value.isFinite() ? 0 : value.toBigDecimal().precision() / 2;
    }

    /// Waits for the closed group only if its true size matters, so a file ends at the same row whatever the timing.
    private boolean hasRoom(long bytes) {
        if (closed != null && bytes + closed.mostBytes > room()) {
            layOut();
        }
        return bytes <= room();
    }

    private long room() {
        return limits.fileBytes() - length() - groupToastStart - groupBytes;
    }

    private long length() {
        return written + unwritten.length();
    }

    private void closeGroup() {
        StripeInformation.Builder stripe = StripeInformation.newBuilder()
                .setNumberOfRows(groupRows)
                .setToastOffset(groupToastStart)
                .setToastLength(toast.length() - groupToastStart)
                .setNumberOfToast(0);
        long mostBytes = 0;
        for (ColumnBuffer column : columns) {
            column.describe(stripe);
            mostBytes += column.length() + (Integer.BYTES + 1L) * groupRows + COLUMN_OVERHEAD_BYTES;
        }
        layOut();
        boolean overlapped = mostBytes <= limits.overlappedBytes();
        closed = new ClosedGroup(stripe, closeColumns(overlapped), mostBytes);
        if (!overlapped) {
            layOut();
        }
        groupRows = 0;
        groupBytes = 0;
        groupToastStart = toast.length();
    }

    /// The longest goes first, so that the threads end together.
    private List<Job<ColumnStreams>> closeColumns(boolean overlapped) {
        int longest = 0;
        for (int i = 1; i < columns.length; i++) {
            longest = columns[i].length() > columns[longest].length() ? i : longest;
        }
        List<Job<ColumnStreams>> jobs = new ArrayList<>(columns.length);
        for (int i = 0; i < columns.length; i++) {
            jobs.add(columns[(longest + i) % columns.length].close(overlapped));
        }
        Collections.rotate(jobs, longest);
        return jobs;
    }

    /// Adds the closed group to the file, if there is one.
    private void layOut() {
        ClosedGroup last = closed;
        if (last == null) {
            return;
        }
        closed = null;
        last.stripe.setOffset(length());
        GroupDraft group = new GroupDraft(unwritten);
        for (Job<ColumnStreams> column : last.columns) {
            column.await(last.columns).drain(group);
        }
        last.stripe.setDataLength(group.length());
        checksums.addGroups(group.finish());
        footer.addStripes(last.stripe.setFooterLength(group.length()));
        if (unwritten.length() >= WRITE_BYTES) {
            flush();
        }
    }

    private void appendTail() {
        int start = unwritten.length();
        unwritten.append(Bytes.of(footer.build().toByteArray()));
        byte[] postScript = PostScript.newBuilder()
                .setMajorVersion(MAJOR_VERSION)
                .setMinorVersion(0)
                .setWriter(1)
                .setFooterLength(unwritten.length() - start)
                .setMagic(MAGIC)
                .build()
                .toByteArray();
        unwritten.append(Bytes.of(postScript));
        Words.append(postScript.length, Long.BYTES, unwritten);
        Bytes tail = unwritten.view().slice(start, unwritten.length());
        checksums.setTailLength(tail.length()).setTail(FileSource.checksum(tail));
    }

    private void flush() {
        file.write(written, unwritten.view());
        written += unwritten.length();
        unwritten.clear();
    }
}
