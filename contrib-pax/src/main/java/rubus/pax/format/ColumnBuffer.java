package rubus.pax.format;

import org.jspecify.annotations.Nullable;
import rubus.pax.encoding.Encoding;
import rubus.pax.encoding.RawStream;
import rubus.pax.encoding.Words;
import rubus.pax.proto.FileColumnStatistics;
import rubus.pax.proto.StripeInformation;
import rubus.pax.statistics.StatisticsCollector;
import rubus.storage.sort.Job;
import rubus.storage.value.LengthHeader;
import rubus.storage.value.Payloads;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Turns one column's values into entries of [ColumnStreams]. It may have two sets of those, and fill one while the
/// other is encoded.
final class ColumnBuffer {
    /// Encoding less takes about as long as waking a thread.
    private static final int LEAST_SHARED_BYTES = 16 * 1024;

    private final ColumnPlan plan;
    private final ValueType type;
    private final int width;
    private final StorageFormat format;
    private final int alignment;
    private final int headerBytes;
    private final Toast toast;
    private final StatisticsCollector statistics;
    private final Payloads payloads;
    private ColumnStreams open;
    private @Nullable ColumnStreams closed;
    private long externalBytes;

    ColumnBuffer(ColumnPlan plan, StorageFormat format, Toast toast, WriteLimits limits) {
        this.plan = plan;
        this.type = plan.column().type();
        this.width = StorageFormat.width(type);
        this.format = format;
        this.alignment = format == StorageFormat.PORC ? type.alignment() : 1;
        this.headerBytes = format == StorageFormat.PORC && plan.column().varies() ? LengthHeader.LONG_BYTES : 0;
        this.toast = toast;
        this.statistics = new StatisticsCollector(plan.bounded(), plan.hashed(), limits.fileFilterBytes());
        this.payloads = new Payloads(type);
        this.open = new ColumnStreams(plan, width, alignment);
    }

    /// Appends `count` selected rows from the `from`th on.
    ///
    /// @param present room for that many row indexes
    void append(Vector values, Selection which, int from, int count, int[] present) {
        int found = 0;
        if (plan.column().dropped()) {
            for (int i = 0; i < count; i++) {
                appendNull(i);
            }
        } else if (!values.mayHaveNulls() && width != RawStream.BY_OFFSETS && type.storedForm() != StoredForm.FLOAT) {
            found = count;
            System.arraycopy(which.rows(), from, present, 0, count);
            appendWords((LongVector) values, present, count);
        } else {
            payloads.load(values, which, from, count);
            for (int i = 0; i < count; i++) {
                if (payloads.length(i) == Payloads.NULL) {
                    appendNull(i);
                } else {
                    present[found++] = which.row(from + i);
                    appendValue(values, which.row(from + i), i);
                }
            }
            payloads.clear();
        }
        statistics.add(values, present, found, count - found);
        open.rows += count;
    }

    /// The bytes of the open group's entries.
    int length() {
        return open.data.length();
    }

    /// Adds the column's figures to those of the open group.
    void describe(StripeInformation.Builder stripe) {
        stripe.addColumns(statistics.finishGroup(open.toastedValues() > 0))
                .setNumberOfToast(stripe.getNumberOfToast() + open.toastedValues())
                .addExternalToastLengths(externalBytes);
        externalBytes = 0;
    }

    /// Has the open group encoded, and begins the next. The one before must have been drained.
    ///
    /// @param overlapped whether rows may be appended before this one is drained too
    Job<ColumnStreams> close(boolean overlapped) {
        ColumnStreams full = open;
        if (overlapped) {
            open = closed != null ? closed : new ColumnStreams(plan, width, alignment);
            closed = full;
        }
        return full.data.length() < LEAST_SHARED_BYTES || plan.encoding() == Encoding.NONE
                ? Job.keep(full::encode)
                : Job.start(full::encode);
    }

    FileColumnStatistics finishFile() {
        return statistics.finishFile();
    }

    private void appendWords(LongVector values, int[] present, int count) {
        int at = open.data.extend(count * width);
        byte[] bytes = open.data.array();
        for (int i = 0; i < count; i++) {
            Words.set(bytes, at + i * width, width, values.get(present[i]));
        }
        open.entries += count;
    }

    private void appendValue(Vector values, int row, int index) {
        beginEntry();
        int length = payloads.length(index);
        if (toast.considers(length)
                && values instanceof BytesVector strings
                && appendToasted(strings.get(row), index)) {
            return;
        }
        BytesBuilder data = open.data;
        int size = StoredValues.align(headerBytes + length, alignment);
        // A word of zeros after the payload covers any padding.
        int at = data.extend(size + Long.BYTES);
        if (headerBytes > 0) {
            LengthHeader.setLong(data.array(), at, headerBytes + length);
        }
        payloads.copy(index, data.array(), at + headerBytes);
        LittleEndian.setLong(data.array(), at + headerBytes + length, 0);
        data.truncate(at + size);
    }

    private boolean appendToasted(Bytes payload, int index) {
        long toastLength = toast.length();
        if (type.storedForm() != StoredForm.VARIABLE || !toast.write(plan.column(), payload, open.data)) {
            return false;
        }
        Words.append(open.rows + index, Integer.BYTES, open.toastedRows);
        externalBytes += toast.length() - toastLength;
        StoredValues.pad(open.data, 0, alignment);
        return true;
    }

    private void appendNull(int index) {
        open.nulls.set(open.rows + index);
        if (format == StorageFormat.PORC_VEC) {
            beginEntry();
            if (width != RawStream.BY_OFFSETS) {
                Words.append(0, width, open.data);
            }
        }
    }

    private void beginEntry() {
        if (width == RawStream.BY_OFFSETS) {
            int at = open.offsets.extend(Integer.BYTES);
            LittleEndian.setInt(open.offsets.array(), at, open.data.length());
        }
        open.entries++;
    }
}
