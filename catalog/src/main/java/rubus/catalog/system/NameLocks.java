package rubus.catalog.system;

import java.util.function.BooleanSupplier;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Catalog;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.PostgresHash;
import rubus.storage.vector.Bytes;

/// Makes transactions that want the same new name take turns. The catalog's unique indexes would refuse the second
/// anyway, but too late for `IF NOT EXISTS` or for choosing another name.
final class NameLocks {
    private NameLocks() {}

    /// The tag is a hash with the top bit set, which keeps it apart from the locks on objects.
    static LockTag tag(Catalog catalog, SystemRelation table, String name) {
        int hash = PostgresHash.ofBytes(Bytes.of(name)) | Integer.MIN_VALUE;
        return new LockTag.CatalogObject(catalog.database().oid(), table.oid(), hash);
    }

    /// Keeps the lock only if the name is free.
    static boolean claim(Transaction transaction, LockTag tag, BooleanSupplier isFree) {
        transaction.lock(tag, LockMode.EXCLUSIVE);
        boolean free = isFree.getAsBoolean();
        if (!free) {
            transaction.unlock(tag, LockMode.EXCLUSIVE);
        }
        return free;
    }
}
