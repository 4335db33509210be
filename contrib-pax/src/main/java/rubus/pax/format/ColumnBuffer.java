package rubus.pax.format;

import java.util.Arrays;
import java.util.BitSet;
import rubus.pax.encoding.DeltaCoding;
import rubus.pax.encoding.Encoding;
import rubus.pax.encoding.RawStream;
import rubus.pax.encoding.Words;
import rubus.pax.proto.ColumnEncoding;
import rubus.pax.proto.FileColumnStatistics;
import rubus.pax.proto.Stream;
import rubus.pax.proto.StripeInformation;
import rubus.pax.statistics.StatisticsCollector;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// One column of the open group. It becomes these streams, in this order:
///
/// | stream  | present                       | content                                                |
/// |---------|-------------------------------|--------------------------------------------------------|
/// | PRESENT | if there is a NULL            | a bit for each row, 1 for a value                      |
/// | TOAST   | if a value is toasted         | the rows of such values, 4 bytes each                  |
/// | OFFSET  | unless values are fixed words | where each entry of DATA begins and the last ends      |
/// | DATA    | always                        | the entries, as the [StorageFormat] says, then encoded |
final class ColumnBuffer {
    private final ColumnPlan plan;
    private final ValueType type;
    private final int width;
    private final StorageFormat format;
    private final Toast toast;
    private final StatisticsCollector statistics;

    private final BytesBuilder data = new BytesBuilder();
    private final BytesBuilder offsets = new BytesBuilder();
    private final BytesBuilder toastedRows = new BytesBuilder();
    private final BitSet nulls = new BitSet(0);
    private int rows;
    private int entries;
    private long externalBytes;

    ColumnBuffer(ColumnPlan plan, StorageFormat format, Toast toast, WriteLimits limits) {
        this.plan = plan;
        this.type = plan.column().type();
        this.width = StorageFormat.width(type);
        this.format = format;
        this.toast = toast;
        this.statistics = new StatisticsCollector(plan.bounded(), plan.hashed(), limits.fileFilterBytes());
    }

    /// Appends `count` selected rows from the `from`th on.
    ///
    /// @param present room for that many row indexes
    void append(Vector values, Selection which, int from, int count, int[] present) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = which.row(from + i);
            if (plan.column().dropped() || values.isNull(row)) {
                nulls.set(rows + i);
            } else {
                present[found++] = row;
            }
        }
        if (found == count && width != RawStream.BY_OFFSETS && type.storedForm() != StoredForm.FLOAT) {
            appendWords((LongVector) values, present, count);
        } else {
            for (int i = 0; i < count; i++) {
                if (!nulls.get(rows + i)) {
                    appendValue(values, which.row(from + i), rows + i);
                } else if (format == StorageFormat.PORC_VEC) {
                    appendEmptyEntry();
                }
            }
        }
        statistics.add(values, present, found, count - found);
        rows += count;
    }

    /// Adds the streams and their description to a group, and empties the buffer.
    void drain(GroupDraft group, StripeInformation.Builder stripe, BytesBuilder scratch) {
        int toasted = toastedRows.length() / Integer.BYTES;
        if (!nulls.isEmpty()) {
            nulls.flip(0, rows);
            group.out().append(Bytes.of(Arrays.copyOf(nulls.toByteArray(), Math.ceilDiv(rows, Byte.SIZE))));
            group.endStream(Stream.Kind.PRESENT, rows, 1);
        }
        if (toasted > 0) {
            group.out().append(toastedRows.view());
            group.endStream(Stream.Kind.TOAST, toasted, 1);
        }
        drainValues(group, scratch);
        stripe.addColumns(statistics.finishGroup(toasted > 0))
                .setNumberOfToast(stripe.getNumberOfToast() + toasted)
                .addExternalToastLengths(externalBytes);
        data.clear();
        offsets.clear();
        toastedRows.clear();
        nulls.clear();
        rows = 0;
        entries = 0;
        externalBytes = 0;
    }

    FileColumnStatistics finishFile() {
        return statistics.finishFile();
    }

    private void drainValues(GroupDraft group, BytesBuilder scratch) {
        boolean hasOffsets = width == RawStream.BY_OFFSETS;
        if (hasOffsets) {
            Words.append(data.length(), Integer.BYTES, offsets);
        }
        scratch.clear();
        boolean encoded =
                plan.encoding().encode(new RawStream(data.view(), width, offsets.view()), plan.level(), scratch);
        if (hasOffsets) {
            DeltaCoding.encode(offsets.view(), Integer.BYTES, group.out());
            group.endStream(Stream.Kind.OFFSET, entries + 1, encoded ? 1 : alignment());
        }
        group.out().append(encoded ? scratch.view() : data.view());
        group.endStream(Stream.Kind.DATA, entries, 1);
        group.endColumn(ColumnEncoding.newBuilder()
                .setKind((encoded ? plan.encoding() : Encoding.NONE).kind())
                .setLength(data.length())
                .setLevel(encoded ? plan.level() : 0)
                .setOffsetsKind((hasOffsets ? Encoding.DELTA : Encoding.NONE).kind())
                .setOffsetsLength(offsets.length())
                .setOffsetsLevel(0)
                .build());
    }

    private void appendWords(LongVector values, int[] present, int count) {
        int at = data.extend(count * width);
        byte[] bytes = data.array();
        for (int i = 0; i < count; i++) {
            Words.set(bytes, at + i * width, width, values.get(present[i]));
        }
        entries += count;
    }

    private void appendValue(Vector values, int row, int groupRow) {
        beginEntry();
        long toastLength = toast.length();
        if (type.storedForm() == StoredForm.VARIABLE
                && toast.write(plan.column(), ((BytesVector) values).get(row), data)) {
            Words.append(groupRow, Integer.BYTES, toastedRows);
            externalBytes += toast.length() - toastLength;
        } else if (format == StorageFormat.PORC) {
            StoredValues.writeAligned(type, values, row, data, 0);
        } else {
            StoredValues.writePayload(type, values, row, data);
        }
        StoredValues.pad(data, 0, alignment());
    }

    private void appendEmptyEntry() {
        beginEntry();
        if (width != RawStream.BY_OFFSETS) {
            Words.append(0, width, data);
        }
    }

    private void beginEntry() {
        if (width == RawStream.BY_OFFSETS) {
            Words.append(data.length(), Integer.BYTES, offsets);
        }
        entries++;
    }

    private int alignment() {
        return format == StorageFormat.PORC ? type.alignment() : 1;
    }
}
