package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.ObjectAddress;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.vector.Bytes;

/// The large objects of a session's database, and the descriptors that its transaction has open on them.
///
/// An object's bytes are rows of `pg_largeobject`, a page in each. A page may be short or missing, and then reads as
/// zeros. Writers of one object take turns, so that none loses another's change to a page.
public final class LargeObjects {
    static final SystemRelation METADATA = SystemRelation.table(
                    2995, "pg_largeobject_metadata", "oid oid, lomowner oid, lomacl aclitem[]?")
            .withUniqueIndex(2996, "pg_largeobject_metadata_oid_index", "oid");

    static final SystemRelation PAGES = SystemRelation.table(
                    2613, "pg_largeobject", "loid oid, pageno int4, data bytea")
            .withUniqueIndex(2683, "pg_largeobject_loid_pn_index", "loid", "pageno");

    private static final int PAGE_BYTES = 2048;
    public static final long MAX_BYTES = (long) Integer.MAX_VALUE * PAGE_BYTES;

    private final FunctionContext session;
    private final SessionCatalog catalog;
    private final List<@Nullable Descriptor> descriptors = new ArrayList<>();

    LargeObjects(FunctionContext session, SessionCatalog catalog) {
        this.session = session;
        this.catalog = catalog;
    }

    public static LargeObjects of(FunctionContext session) {
        return SessionCatalog.of(session).largeObjects();
    }

    /// Creates an empty object, under an OID of its own choice if it is given 0.
    public int create(int wanted) {
        int oid = wanted;
        while (wanted == 0 && (oid == 0 || exists(oid))) {
            oid = session.transaction().manager().nextOid();
        }
        int owner = session.roleOid();
        store().insert(
                        session.transaction(),
                        List.of(new SystemRow(METADATA).set("oid", oid).set("lomowner", owner)));
        return oid;
    }

    public boolean exists(int oid) {
        try (Snapshot snapshot = session.transaction().latestSnapshot()) {
            return store().row(METADATA, snapshot, "oid", oid) != null;
        }
    }

    /// Waits for the object's other writers, and fails if it is gone by then.
    public void lock(int oid) {
        new Dependencies(session).lock(ObjectAddress.Kind.LARGE_OBJECT.address(oid), LockMode.EXCLUSIVE);
        if (!exists(oid)) {
            throw undefined(oid);
        }
    }

    public void unlink(int oid) {
        lock(oid);
        Access.of(session).requireOwner(Securable.LARGE_OBJECT, oid, Integer.toUnsignedString(oid));
        deletePagesFrom(oid, 0);
        store().delete(session.transaction(), new SystemRow(METADATA).set("oid", oid));
        new Comments(session).forget(ObjectAddress.Kind.LARGE_OBJECT.address(oid));
    }

    /// Opens an object, for the caller to close. Unless it is for writing, it stays as the statement's snapshot sees
    /// it.
    public Descriptor open(int oid, boolean writes) {
        Descriptor descriptor =
                new Descriptor(oid, writes ? null : session.transaction().statementSnapshot());
        try {
            if (descriptor.read(snapshot -> store().row(METADATA, snapshot, "oid", oid)) == null) {
                throw undefined(oid);
            }
            // A descriptor that writes can read too.
            for (Privilege needed : writes ? List.of(Privilege.SELECT, Privilege.UPDATE) : List.of(Privilege.SELECT)) {
                Access.of(session).require(Securable.LARGE_OBJECT, oid, Integer.toUnsignedString(oid), needed);
            }
        } catch (SqlException e) {
            descriptor.close();
            throw e;
        }
        return descriptor;
    }

    /// Gives a descriptor the lowest free number, which it has until it is closed or its (sub)transaction ends.
    public int register(Descriptor descriptor) {
        if (!descriptors.contains(null)) {
            descriptors.add(null);
        }
        descriptor.number = descriptors.indexOf(null);
        descriptors.set(descriptor.number, descriptor);
        session.transaction().addListener(descriptor);
        return descriptor.number;
    }

    public Descriptor descriptor(int number) {
        Descriptor descriptor = number >= 0 && number < descriptors.size() ? descriptors.get(number) : null;
        if (descriptor == null) {
            throw new SqlException(UNDEFINED_OBJECT, "invalid large-object descriptor: " + number);
        }
        return descriptor;
    }

    private void deletePagesFrom(int oid, long firstPage) {
        try (Snapshot snapshot = session.transaction().latestSnapshot()) {
            store().visit(PAGES, snapshot, oid, true, page -> {
                session.cancellation().check();
                if (page.getInt("pageno") >= firstPage) {
                    store().delete(session.transaction(), page);
                }
                return page.getInt("pageno") > firstPage;
            });
        }
    }

    private CatalogStore store() {
        return catalog.shared().store();
    }

    private static Bytes dataOf(@Nullable SystemRow page) {
        return page == null ? Bytes.EMPTY : (Bytes) requireNonNull(page.get("data"));
    }

    private static SqlException undefined(int oid) {
        return new SqlException(UNDEFINED_OBJECT, "large object " + Integer.toUnsignedString(oid) + " does not exist");
    }

    /// An open object, and a position in it.
    public final class Descriptor implements TransactionListener, AutoCloseable {
        private final int oid;

        /// Null if the descriptor writes, and so sees the latest of everything.
        private final @Nullable Snapshot fixedSnapshot;

        private int number = -1;
        private long position;
        private boolean closed;

        private Descriptor(int oid, @Nullable Snapshot fixedSnapshot) {
            this.oid = oid;
            this.fixedSnapshot = fixedSnapshot;
        }

        public long position() {
            return position;
        }

        public void seek(long target) {
            if (target < 0 || target > MAX_BYTES) {
                throw new SqlException(INVALID_PARAMETER_VALUE, "invalid large object seek target: " + target);
            }
            position = target;
        }

        public long size() {
            return read(this::size);
        }

        private long size(Snapshot snapshot) {
            long[] size = {0};
            store().visit(PAGES, snapshot, oid, true, last -> {
                size[0] =
                        (long) last.getInt("pageno") * PAGE_BYTES + dataOf(last).length();
                return false;
            });
            return size[0];
        }

        /// Reads on from the position, up to so many bytes or the end.
        public Bytes read(long count) {
            return read(snapshot -> {
                long length = Math.max(0, Math.min(count, size(snapshot) - position));
                if (length > Bytes.MAX_LENGTH) {
                    throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "large object read request is too large");
                }
                byte[] bytes = new byte[(int) length];
                for (int done = 0; done < length; ) {
                    session.cancellation().check();
                    Bytes page = dataOf(store().row(PAGES, snapshot, "loid", oid, position / PAGE_BYTES));
                    int offset = (int) (position % PAGE_BYTES);
                    int step = Math.min(bytes.length - done, PAGE_BYTES - offset);
                    if (offset < page.length()) {
                        System.arraycopy(
                                page.array(),
                                page.offset() + offset,
                                bytes,
                                done,
                                Math.min(step, page.length() - offset));
                    }
                    done += step;
                    position += step;
                }
                return Bytes.of(bytes);
            });
        }

        public void write(Bytes bytes) {
            lockForWriting();
            if (position + bytes.length() > MAX_BYTES) {
                throw new SqlException(
                        INVALID_PARAMETER_VALUE, "invalid large object write request size: " + bytes.length());
            }
            List<SystemRow> added = new ArrayList<>();
            long oldSize = size();
            for (int done = 0; done < bytes.length(); ) {
                session.cancellation().check();
                long page = position / PAGE_BYTES;
                int offset = (int) (position % PAGE_BYTES);
                int step = Math.min(bytes.length() - done, PAGE_BYTES - offset);
                SystemRow old = page * PAGE_BYTES < oldSize ? page(page) : null;
                byte[] data = Arrays.copyOf(
                        dataOf(old).toArray(), Math.max(dataOf(old).length(), offset + step));
                System.arraycopy(bytes.array(), bytes.offset() + done, data, offset, step);
                if (old == null) {
                    added.add(row(page, data));
                } else {
                    store().update(session.transaction(), row(page, data), List.of("data"));
                }
                done += step;
                position += step;
            }
            store().insert(session.transaction(), added);
        }

        /// Cuts the object to a length, or extends it with zeros.
        public void truncate(long length) {
            lockForWriting();
            if (length < 0 || length > MAX_BYTES) {
                throw new SqlException(INVALID_PARAMETER_VALUE, "invalid large object truncation target: " + length);
            }
            long last = length / PAGE_BYTES;
            byte[] data = Arrays.copyOf(dataOf(page(last)).toArray(), (int) (length % PAGE_BYTES));
            deletePagesFrom(oid, last);
            store().insert(session.transaction(), List.of(row(last, data)));
        }

        private void lockForWriting() {
            if (fixedSnapshot != null) {
                throw new SqlException(
                        OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "large object descriptor " + number + " was not opened for writing");
            }
            lock(oid);
        }

        private @Nullable SystemRow page(long page) {
            return read(snapshot -> store().row(PAGES, snapshot, "loid", oid, page));
        }

        private SystemRow row(long page, byte[] data) {
            return new SystemRow(PAGES).set("loid", oid).set("pageno", page).set("data", data);
        }

        private <T extends @Nullable Object> T read(Function<Snapshot, T> query) {
            if (fixedSnapshot != null) {
                return query.apply(fixedSnapshot);
            }
            try (Snapshot snapshot = session.transaction().latestSnapshot()) {
                return query.apply(snapshot);
            }
        }

        @Override
        public void committed() {
            close();
        }

        @Override
        public void aborted() {
            close();
        }

        @Override
        public void close() {
            if (!closed && fixedSnapshot != null) {
                fixedSnapshot.close();
            }
            if (!closed && number >= 0) {
                descriptors.set(number, null);
            }
            closed = true;
        }
    }
}
