package rubus.pax.format;

import rubus.pax.proto.ColumnEncoding;
import rubus.pax.proto.GroupChecksums;
import rubus.pax.proto.Stream;
import rubus.pax.proto.StripeFooter;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// A group whose streams are being laid out at the end of a buffer.
final class GroupDraft {
    private final BytesBuilder out;
    private final int start;
    private final StripeFooter.Builder footer = StripeFooter.newBuilder();
    private final GroupChecksums.Builder checksums = GroupChecksums.newBuilder();
    private int streamStart;

    GroupDraft(BytesBuilder out) {
        this.out = out;
        this.start = out.length();
        this.streamStart = start;
    }

    /// Where to append the bytes of the next stream.
    BytesBuilder out() {
        return out;
    }

    int length() {
        return out.length() - start;
    }

    /// Ends the stream that has just been appended, padding it so that the next is aligned within the group.
    void endStream(Stream.Kind kind, int entries, int nextAlignment) {
        int unpadded = out.length();
        StoredValues.pad(out, start, nextAlignment);
        footer.addStreams(Stream.newBuilder()
                .setKind(kind)
                .setEntries(entries)
                .setLength(out.length() - streamStart)
                .setPadding(out.length() - unpadded));
        checksums.addStreams(FileSource.checksum(out.view().slice(streamStart, out.length())));
        streamStart = out.length();
    }

    void endColumn(ColumnEncoding encoding) {
        footer.addEncodings(encoding);
    }

    /// Appends the StripeFooter.
    GroupChecksums finish() {
        Bytes bytes = Bytes.of(footer.build().toByteArray());
        out.append(bytes);
        return checksums.setFooter(FileSource.checksum(bytes)).build();
    }
}
