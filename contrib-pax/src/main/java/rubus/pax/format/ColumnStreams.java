package rubus.pax.format;

import java.util.Arrays;
import java.util.BitSet;
import rubus.pax.encoding.DeltaCoding;
import rubus.pax.encoding.Encoding;
import rubus.pax.encoding.RawStream;
import rubus.pax.encoding.Words;
import rubus.pax.proto.ColumnEncoding;
import rubus.pax.proto.Stream;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// One column of a group. It is filled by a [ColumnBuffer], encoded by any thread, and laid out as these streams:
///
/// | stream  | present                       | content                                                |
/// |---------|-------------------------------|--------------------------------------------------------|
/// | PRESENT | if there is a NULL            | a bit for each row, 1 for a value                      |
/// | TOAST   | if a value is toasted         | the rows of such values, 4 bytes each                  |
/// | OFFSET  | unless values are fixed words | where each entry of DATA begins and the last ends      |
/// | DATA    | always                        | the entries, as the [StorageFormat] says, then encoded |
final class ColumnStreams {
    final BytesBuilder data = new BytesBuilder();
    final BytesBuilder offsets = new BytesBuilder();
    final BytesBuilder toastedRows = new BytesBuilder();
    final BitSet nulls = new BitSet(0);
    int rows;
    int entries;

    private final ColumnPlan plan;
    private final int width;
    private final int alignment;
    private final BytesBuilder encodedOffsets = new BytesBuilder();
    private final BytesBuilder encodedData = new BytesBuilder();
    private boolean isEncoded;

    ColumnStreams(ColumnPlan plan, int width, int alignment) {
        this.plan = plan;
        this.width = width;
        this.alignment = alignment;
    }

    int toastedValues() {
        return toastedRows.length() / Integer.BYTES;
    }

    /// Does the slow part of the work, and returns this.
    ColumnStreams encode() {
        if (width == RawStream.BY_OFFSETS) {
            Words.append(data.length(), Integer.BYTES, offsets);
            DeltaCoding.encode(offsets.view(), Integer.BYTES, encodedOffsets);
        }
        RawStream raw = new RawStream(data.view(), width, offsets.view());
        isEncoded = plan.encoding().encode(raw, plan.levelFor(data.length()), encodedData);
        return this;
    }

    /// Adds the encoded streams and their description to a group, and empties them.
    void drain(GroupDraft group) {
        if (!nulls.isEmpty()) {
            nulls.flip(0, rows);
            group.out().append(Bytes.of(Arrays.copyOf(nulls.toByteArray(), Math.ceilDiv(rows, Byte.SIZE))));
            group.endStream(Stream.Kind.PRESENT, rows, 1);
        }
        if (toastedValues() > 0) {
            group.out().append(toastedRows.view());
            group.endStream(Stream.Kind.TOAST, toastedValues(), 1);
        }
        boolean hasOffsets = width == RawStream.BY_OFFSETS;
        if (hasOffsets) {
            group.out().append(encodedOffsets.view());
            group.endStream(Stream.Kind.OFFSET, entries + 1, isEncoded ? 1 : alignment);
        }
        group.out().append(isEncoded ? encodedData.view() : data.view());
        group.endStream(Stream.Kind.DATA, entries, 1);
        group.endColumn(ColumnEncoding.newBuilder()
                .setKind((isEncoded ? plan.encoding() : Encoding.NONE).kind())
                .setLength(data.length())
                .setLevel(isEncoded ? plan.levelFor(data.length()) : 0)
                .setOffsetsKind((hasOffsets ? Encoding.DELTA : Encoding.NONE).kind())
                .setOffsetsLength(offsets.length())
                .setOffsetsLevel(0)
                .build());
        clear();
    }

    private void clear() {
        data.clear();
        offsets.clear();
        toastedRows.clear();
        nulls.clear();
        encodedOffsets.clear();
        encodedData.clear();
        rows = 0;
        entries = 0;
    }
}
