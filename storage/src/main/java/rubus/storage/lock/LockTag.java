package rubus.storage.lock;

import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;

/// What a lock is on. Object ids are unsigned; shared objects have database 0.
public sealed interface LockTag {
    /// The `locktype` of `pg_locks`, which is also the name of the wait event.
    String type();

    /// The object as a deadlock report names it.
    String describe();

    record Relation(int database, int relation) implements LockTag {
        @Override
        public String type() {
            return "relation";
        }

        @Override
        public String describe() {
            return "relation " + Integer.toUnsignedString(relation) + " of database "
                    + Integer.toUnsignedString(database);
        }
    }

    /// A place in the queue for a row. The row lock itself is in the row's header.
    record Tuple(int database, int relation, int segment, long tid) implements LockTag {
        @Override
        public String type() {
            return "tuple";
        }

        @Override
        public String describe() {
            return "tuple (" + Integer.toUnsignedString(Tid.block(tid)) + "," + Tid.item(tid) + ") of "
                    + new Relation(database, relation).describe();
        }
    }

    /// Held exclusively by a transaction or subtransaction that has an id, so that others can wait for its end.
    record TransactionId(long xid) implements LockTag {
        @Override
        public String type() {
            return "transactionid";
        }

        @Override
        public String describe() {
            return "transaction " + Integer.toUnsignedString((int) xid);
        }
    }

    /// Held exclusively by every transaction, which is the `sequence`th of its session.
    record VirtualTransaction(int pid, long sequence) implements LockTag {
        @Override
        public String type() {
            return "virtualxid";
        }

        @Override
        public String describe() {
            return "virtual transaction " + this;
        }

        @Override
        public String toString() {
            return pid + "/" + sequence;
        }
    }

    /// A row of a catalog other than `pg_class`.
    record CatalogObject(int database, int catalog, int object) implements LockTag {
        @Override
        public String type() {
            return "object";
        }

        @Override
        public String describe() {
            return "object " + Integer.toUnsignedString(object) + " of class " + Integer.toUnsignedString(catalog)
                    + " of database " + Integer.toUnsignedString(database);
        }
    }

    /// A lock whose meaning is the application's. One bigint and two integers are separate key spaces, told apart by
    /// `keyCount`.
    record Advisory(int database, int high, int low, int keyCount) implements LockTag {
        @Override
        public String type() {
            return "advisory";
        }

        @Override
        public String describe() {
            return "advisory lock [" + Integer.toUnsignedString(database) + "," + Integer.toUnsignedString(high) + ","
                    + Integer.toUnsignedString(low) + "," + keyCount + "]";
        }
    }

    /// A key that is about to be added to a unique index, held only until it has been.
    record IndexKey(int database, int indexFile, Bytes key) implements LockTag {
        @Override
        public String type() {
            return "spectoken";
        }

        @Override
        public String describe() {
            return "a key of the index in file " + Integer.toUnsignedString(indexFile) + " of database "
                    + Integer.toUnsignedString(database);
        }
    }
}
