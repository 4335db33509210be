package rubus.executor.copy;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Reads the rows of one format, and knows where it is for the sake of error messages.
interface RowParser {
    /// Consumes whatever comes before the first row.
    void readHeader();

    /// Sets a row of `out`, which has room for it, or returns false at the end of the data.
    boolean readRow(Batch out, int row);

    /// The line, or in the binary format the row, that was last begun. It counts from 1.
    long lineNumber();

    /// The last line without its ending, or null if it has not been read to its end or is not text.
    @Nullable
    Bytes line();

    /// The column whose value is being converted, if any is.
    @Nullable
    CopyColumn column();

    /// The text that is being converted.
    @Nullable
    Bytes value();
}
