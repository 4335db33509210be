package rubus.pax.format;

import com.google.protobuf.InvalidProtocolBufferException;
import rubus.pax.encoding.Encoding;
import rubus.pax.proto.ColumnEncoding;
import rubus.pax.proto.GroupChecksums;
import rubus.pax.proto.Stream;
import rubus.pax.proto.StripeFooter;
import rubus.pax.proto.StripeInformation;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;

/// One group of a file. It reads only the streams of the columns that it is asked for.
public final class Group {
    private static final byte[] NO_STREAM = new byte[0];

    private final FileSource file;
    private final FileSource toastFile;
    private final StorageFormat format;
    private final GroupChecksums checksums;
    private final StripeFooter footer;

    /// The index of each column's first stream, and then the number of streams.
    private final int[] firstStreams;

    private final long[] positions;

    Group(
            FileSource file,
            FileSource toastFile,
            StorageFormat format,
            StripeInformation stripe,
            GroupChecksums checksums) {
        this.file = file;
        this.toastFile = toastFile;
        this.format = format;
        this.checksums = checksums;
        this.footer = readFooter(file, stripe, checksums.getFooter());
        this.firstStreams = new int[footer.getEncodingsCount() + 1];
        this.positions = new long[footer.getStreamsCount()];
        long position = stripe.getOffset();
        for (int stream = 0, column = 0; stream < positions.length; stream++) {
            positions[stream] = position;
            position += footer.getStreams(stream).getLength();
            if (footer.getStreams(stream).getKind() == Stream.Kind.DATA) {
                firstStreams[++column] = stream + 1;
            }
        }
    }

    public ColumnData column(int column, ValueType type, ReadBuffer buffer) {
        ColumnEncoding encoding = footer.getEncodings(column);
        int width = StorageFormat.width(type);
        byte[] present = NO_STREAM;
        byte[] toasted = NO_STREAM;
        byte[] offsets = NO_STREAM;
        byte[] data = NO_STREAM;
        for (int stream = firstStreams[column]; stream < firstStreams[column + 1]; stream++) {
            switch (footer.getStreams(stream).getKind()) {
                case PRESENT -> present = read(stream);
                case TOAST -> toasted = read(stream);
                case OFFSET ->
                    offsets = decode(
                            stream, encoding.getOffsetsKind(), Integer.BYTES, encoding.getOffsetsLength(), buffer);
                case DATA -> data = decode(stream, encoding.getKind(), width, encoding.getLength(), buffer);
            }
        }
        return new ColumnData(type, format, present, toasted, offsets, data, toastFile);
    }

    /// Checks every stream against its checksum.
    public void verify() {
        for (int stream = 0; stream < positions.length; stream++) {
            read(stream);
        }
    }

    private static StripeFooter readFooter(FileSource file, StripeInformation stripe, int checksum) {
        long position = stripe.getOffset() + stripe.getDataLength();
        int length = (int) (stripe.getFooterLength() - stripe.getDataLength());
        try {
            return StripeFooter.parseFrom(file.readVerified("group footer", position, length, checksum));
        } catch (InvalidProtocolBufferException _) {
            throw file.damaged("The group footer at offset " + position + " cannot be parsed.");
        }
    }

    private byte[] read(int stream) {
        return file.readVerified("stream", positions[stream], length(stream), checksums.getStreams(stream));
    }

    private byte[] decode(int stream, ColumnEncoding.Kind kind, int width, long rawLength, ReadBuffer buffer) {
        if (kind == ColumnEncoding.Kind.NO_ENCODED) {
            return read(stream);
        }
        int length = length(stream);
        Bytes encoded = file.readVerified(
                "stream", positions[stream], length, checksums.getStreams(stream), buffer.ofAtLeast(length));
        byte[] raw = new byte[(int) rawLength];
        if (!Encoding.of(kind).decode(encoded, width, raw)) {
            throw file.damaged("The stream at offset " + positions[stream] + " cannot be decompressed.");
        }
        return raw;
    }

    private int length(int stream) {
        return (int) footer.getStreams(stream).getLength();
    }
}
