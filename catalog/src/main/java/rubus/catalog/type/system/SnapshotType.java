package rubus.catalog.type.system;

import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `pg_snapshot` and `txid_snapshot`, written `xmin:xmax:running,...`.
public final class SnapshotType extends BytesType {
    public SnapshotType(TypeName name) {
        super(name, Long.BYTES);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        String[] parts = text.toString().split(":", -1);
        if (parts.length != 3) {
            throw invalidSyntax(text);
        }
        try {
            List<Long> running = parts[2].isEmpty()
                    ? List.of()
                    : Stream.of(parts[2].split(",", 0))
                            .map(Long::valueOf)
                            .distinct()
                            .toList();
            SnapshotValue snapshot = new SnapshotValue(Long.parseLong(parts[0]), Long.parseLong(parts[1]), running);
            if (snapshot.isValid()) {
                return snapshot.bytes();
            }
        } catch (NumberFormatException _) {
            throw invalidSyntax(text);
        }
        throw invalidSyntax(text);
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(SnapshotValue.from(value).toString());
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        SnapshotValue snapshot = SnapshotValue.from(data);
        if (!snapshot.isValid()) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "invalid external pg_snapshot data");
        }
        return snapshot.bytes();
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        out.append(value);
    }

    @Override
    public boolean isOrderable() {
        return false;
    }

    @Override
    public boolean hasEquality() {
        return false;
    }
}
