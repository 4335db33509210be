package rubus.executor.copy;

import java.util.List;
import java.util.Set;
import rubus.catalog.type.string.Encoding;
import rubus.executor.syntax.tree.Copy;
import rubus.storage.vector.Bytes;

/// The options of a COPY statement, checked and with their defaults filled in.
///
/// @param headerLines how many lines come before the data, of which the header is the last
/// @param quotesAll whether `FORCE_QUOTE *` was given
public record CopyOptions(
        Format format,
        boolean freeze,
        Header header,
        int headerLines,
        Encoding encoding,
        byte delimiter,
        Bytes nullText,
        byte quote,
        byte escape,
        boolean quotesAll,
        Set<String> forceQuote,
        Set<String> forceNotNull,
        Set<String> forceNull) {
    public enum Format {
        TEXT,
        CSV,
        BINARY
    }

    public enum Header {
        ABSENT,
        PRESENT,
        /// Present, and it must name the columns.
        MATCH
    }

    /// The columns that one of the FORCE options names.
    public record ForcedColumns(String option, Set<String> columns) {}

    public static CopyOptions of(Copy statement) {
        return new OptionsParser(statement.options(), statement instanceof Copy.From).parse();
    }

    public boolean isBinary() {
        return format == Format.BINARY;
    }

    public List<ForcedColumns> forcedColumns() {
        return List.of(
                new ForcedColumns("FORCE_QUOTE", forceQuote),
                new ForcedColumns("FORCE_NOT_NULL", forceNotNull),
                new ForcedColumns("FORCE_NULL", forceNull));
    }
}
