package rubus.catalog.type.system;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import rubus.catalog.type.BinaryReader;
import rubus.catalog.type.Encoded;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// A value of `pg_snapshot` or `txid_snapshot`. It is held in its binary form: the number of running transactions in 32
/// bits, then the two bounds and those transactions in 64 bits each.
///
/// @param xmin every transaction before this had ended
/// @param xmax no transaction from this on had ended
/// @param running those in between that had not, in rising order
public record SnapshotValue(long xmin, long xmax, List<Long> running) implements Encoded {
    public static SnapshotValue from(Bytes bytes) {
        BinaryReader reader = new BinaryReader(bytes);
        int count = reader.readInt();
        long xmin = reader.readLong();
        long xmax = reader.readLong();
        List<Long> running = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            running.add(reader.readLong());
        }
        reader.expectEnd();
        return new SnapshotValue(xmin, xmax, running);
    }

    /// Whether the transaction had ended.
    public boolean shows(long xid) {
        return Long.compareUnsigned(xid, xmax) < 0 && Collections.binarySearch(running, xid) < 0;
    }

    @Override
    public Bytes bytes() {
        BytesBuilder out = new BytesBuilder();
        out.appendInt(running.size());
        out.appendLong(xmin);
        out.appendLong(xmax);
        running.forEach(out::appendLong);
        return out.view();
    }

    boolean isValid() {
        long previous = xmin;
        for (long xid : running) {
            if (xid < previous || xid >= xmax) {
                return false;
            }
            previous = xid;
        }
        return xmin > 0 && xmin <= xmax;
    }

    @Override
    public String toString() {
        return running.stream().map(String::valueOf).collect(Collectors.joining(",", xmin + ":" + xmax + ":", ""));
    }
}
