package rubus.catalog.function;

import static rubus.storage.error.SqlState.READ_ONLY_SQL_TRANSACTION;

import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.setting.Settings;
import rubus.catalog.setting.TransactionSettings;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeContext;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.filter.ScanFilter;
import rubus.storage.transaction.Transaction;

/// What a function may ask of the session that calls it.
public interface FunctionContext extends TypeContext {
    /// The [#segment] of a session that sees every segment.
    int COORDINATOR = -1;

    @Override
    Settings settings();

    Transaction transaction();

    StorageEngine engine();

    FunctionRegistry functions();

    /// The server's one object of a class, which the first caller makes.
    <T> T ofServer(Class<T> kind, Supplier<T> first);

    Routines routines();

    Catalog catalog();

    /// The segment that a utility connection is confined to, or [#COORDINATOR].
    int segment();

    Instant statementStart();

    /// The OID of the current role, whose privileges count.
    int roleOid();

    /// Does something with another role as the current one.
    <T extends @Nullable Object> T runAs(int role, Supplier<T> work);

    /// Like [#runAs], for code that the session did not ask for, such as an index's expression. It can leave nothing
    /// behind for the session to stumble on: its settings are undone, and it cannot create temporary objects,
    /// leave work for the commit, or touch the session's cursors, prepared statements and channels.
    <T extends @Nullable Object> T runRestrictedAs(int role, Supplier<T> work);

    /// Fails in code that is [restricted][#runRestrictedAs].
    void requireUnrestricted(String action);

    String user();

    String sessionUser();

    String database();

    int processId();

    Cancellation cancellation();

    void notice(Notice notice);

    /// What a scan of a table would be told of this condition, which is SQL text over the table's columns.
    ScanFilter scanFilter(TableDescriptor table, String condition);

    /// The session's source of `random()`.
    RandomGenerator random();

    /// Makes [#random] start a sequence that depends only on `seed`.
    void seedRandom(long seed);

    @Override
    default TypeBody body(int oid) {
        TypeDefinition definition = catalog().typeDefinition(oid);
        return definition == null || definition.body() == null ? TypeContext.super.body(oid) : definition.body();
    }

    /// Fails in a read-only transaction, naming the command or function that would write.
    default void requireWritable(String command) {
        if (settings().get(TransactionSettings.TRANSACTION_READ_ONLY)) {
            throw new SqlException(
                    READ_ONLY_SQL_TRANSACTION, "cannot execute " + command + " in a read-only transaction");
        }
    }

    /// The functions that the catalogs name and SQL cannot call, by OID.
    Map<Integer, Signature> supportFunctions();
}
