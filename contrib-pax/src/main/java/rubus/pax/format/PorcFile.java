package rubus.pax.format;

import com.google.protobuf.InvalidProtocolBufferException;
import java.util.Arrays;
import java.util.List;
import rubus.pax.proto.Checksums;
import rubus.pax.proto.ColumnStatistics;
import rubus.pax.proto.Footer;
import rubus.pax.proto.PostScript;
import rubus.storage.chunk.Cacheable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.LittleEndian;

/// The tail of a data file, parsed. It is immutable, and holds nothing open.
public final class PorcFile implements Cacheable {
    /// What the objects for one column of one group take beyond their bytes in the file.
    private static final int BYTES_PER_STATISTICS = 256;

    private final Footer footer;
    private final Checksums checksums;

    /// The first row of each group, and then the number of rows.
    private final int[] firstRows;

    private PorcFile(Footer footer, Checksums checksums) {
        this.footer = footer;
        this.checksums = checksums;
        this.firstRows = new int[footer.getStripesCount() + 1];
        for (int group = 0; group < footer.getStripesCount(); group++) {
            firstRows[group + 1] =
                    firstRows[group] + (int) footer.getStripes(group).getNumberOfRows();
        }
    }

    public static PorcFile read(FileSource file, long length, Checksums checksums) {
        int tailLength = checksums.getTailLength();
        byte[] tail = file.readVerified("footer", length - tailLength, tailLength, checksums.getTail());
        int postScriptLength = (int) LittleEndian.getLong(tail, tailLength - Long.BYTES);
        try {
            PostScript postScript =
                    PostScript.parser().parseFrom(tail, tailLength - Long.BYTES - postScriptLength, postScriptLength);
            if (postScript.getMajorVersion() != PorcWriter.MAJOR_VERSION) {
                throw SqlException.notSupported(
                        "version " + postScript.getMajorVersion() + " of file \"" + file.name() + "\"");
            }
            return new PorcFile(Footer.parser().parseFrom(tail, 0, (int) postScript.getFooterLength()), checksums);
        } catch (InvalidProtocolBufferException _) {
            throw file.damaged("The footer cannot be parsed.");
        }
    }

    @Override
    public long retainedBytes() {
        return checksums.getTailLength() + (groupCount() + 1L) * (columnCount() + 1) * BYTES_PER_STATISTICS;
    }

    /// How many columns the table had when the file was written.
    public int columnCount() {
        return footer.getColumnsCount();
    }

    public int groupCount() {
        return footer.getStripesCount();
    }

    /// The row at which a group begins; for [#groupCount], the number of rows.
    public int firstRow(int group) {
        return firstRows[group];
    }

    public int groupOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        return found >= 0 ? found : -found - 2;
    }

    public int toastedValues(int group) {
        return (int) footer.getStripes(group).getNumberOfToast();
    }

    public List<ColumnStatistics> statistics(int group) {
        return footer.getStripes(group).getColumnsList();
    }

    /// Reads a group's StripeFooter.
    public Group group(int group, FileSource file, FileSource toastFile) {
        StorageFormat format = StorageFormat.of(footer.getStorageFormat());
        return new Group(file, toastFile, format, footer.getStripes(group), checksums.getGroups(group));
    }
}
