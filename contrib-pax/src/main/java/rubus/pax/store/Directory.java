package rubus.pax.store;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.pax.format.FileSink;
import rubus.pax.format.FileSource;
import rubus.storage.append.AppendFile;
import rubus.storage.append.FileFamily;
import rubus.storage.transaction.Transaction;

/// The directory `<node>_pax`.
///
/// | name                                 | file                                                        |
/// |--------------------------------------|-------------------------------------------------------------|
/// | `<number>`                           | data                                                        |
/// | `<number>.toast`                     | its largest values                                          |
/// | `<number>_<generation>_<xid>.visimap` | a bit for each row up to the last deleted one, 1 if deleted |
/// | `reserved`                           | see [FileNumbers]                                           |
public final class Directory {
    private static final String SUFFIX = "_pax";

    private static final Pattern NAME = Pattern.compile("(\\d{1,8})(?:\\.toast|_\\p{XDigit}+_\\p{XDigit}+\\.visimap)?");

    private final FileFamily family;

    Directory(FileFamily family) {
        this.family = family;
    }

    public static String dataName(int number) {
        return Integer.toString(number);
    }

    public static String toastName(int number) {
        return number + ".toast";
    }

    static String visimapName(int number, int generation, long xid) {
        return number + "_" + Integer.toHexString(generation) + "_" + Integer.toHexString((int) xid) + ".visimap";
    }

    /// The number of the data file that a file is or belongs to, or −1 if the name is none of those.
    public static int numberOf(String name) {
        Matcher matcher = NAME.matcher(name);
        return matcher.matches() ? Integer.parseInt(matcher.group(1)) : -1;
    }

    /// The names on disk, which a small file joins only when its transaction commits.
    public List<String> list() {
        return family.list(SUFFIX);
    }

    public AppendFile file(String name) {
        return family.file(SUFFIX + "/" + name);
    }

    public FileSource source(String name) {
        return new FileSource() {
            @Override
            public String name() {
                return file(name).name();
            }

            @Override
            public int read(long position, byte[] into, int length) {
                return file(name).read(position, into, 0, length);
            }
        };
    }

    /// A file that the first write creates, and that goes again unless the subtransaction commits.
    public FileSink sink(Transaction transaction, String name) {
        return (position, bytes) -> {
            AppendFile file = file(name);
            if (position == 0) {
                file.create(transaction);
            }
            file.write(transaction, position, bytes);
        };
    }

    void create(Transaction transaction) {
        family.create(transaction);
    }

    void drop(Transaction transaction) {
        family.drop(transaction);
    }
}
