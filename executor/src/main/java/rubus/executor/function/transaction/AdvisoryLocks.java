package rubus.executor.function.transaction;

import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.lock.LockMode.EXCLUSIVE;
import static rubus.storage.lock.LockMode.SHARE;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Backend;

/// Locks whose meaning is the application's. The key is one `int8` or two `int4`, which are separate key spaces.
public final class AdvisoryLocks {
    private AdvisoryLocks() {}

    @ScalarFunction(name = "pg_advisory_lock", arguments = "int8", returns = "void", volatility = VOLATILE)
    static void lock(FunctionContext context, long key) {
        backend(context).lockForSession(tag(context, key), EXCLUSIVE);
    }

    @ScalarFunction(
            name = "pg_advisory_lock",
            arguments = {"int4", "int4"},
            returns = "void",
            volatility = VOLATILE)
    static void lock(FunctionContext context, int high, int low) {
        backend(context).lockForSession(tag(context, high, low), EXCLUSIVE);
    }

    @ScalarFunction(name = "pg_advisory_lock_shared", arguments = "int8", returns = "void", volatility = VOLATILE)
    static void lockShared(FunctionContext context, long key) {
        backend(context).lockForSession(tag(context, key), SHARE);
    }

    @ScalarFunction(
            name = "pg_advisory_lock_shared",
            arguments = {"int4", "int4"},
            returns = "void",
            volatility = VOLATILE)
    static void lockShared(FunctionContext context, int high, int low) {
        backend(context).lockForSession(tag(context, high, low), SHARE);
    }

    @ScalarFunction(name = "pg_try_advisory_lock", arguments = "int8", returns = "bool", volatility = VOLATILE)
    static boolean tryLock(FunctionContext context, long key) {
        return backend(context).tryLockForSession(tag(context, key), EXCLUSIVE);
    }

    @ScalarFunction(
            name = "pg_try_advisory_lock",
            arguments = {"int4", "int4"},
            returns = "bool",
            volatility = VOLATILE)
    static boolean tryLock(FunctionContext context, int high, int low) {
        return backend(context).tryLockForSession(tag(context, high, low), EXCLUSIVE);
    }

    @ScalarFunction(name = "pg_try_advisory_lock_shared", arguments = "int8", returns = "bool", volatility = VOLATILE)
    static boolean tryLockShared(FunctionContext context, long key) {
        return backend(context).tryLockForSession(tag(context, key), SHARE);
    }

    @ScalarFunction(
            name = "pg_try_advisory_lock_shared",
            arguments = {"int4", "int4"},
            returns = "bool",
            volatility = VOLATILE)
    static boolean tryLockShared(FunctionContext context, int high, int low) {
        return backend(context).tryLockForSession(tag(context, high, low), SHARE);
    }

    @ScalarFunction(name = "pg_advisory_xact_lock", arguments = "int8", returns = "void", volatility = VOLATILE)
    static void lockForTransaction(FunctionContext context, long key) {
        context.transaction().lock(tag(context, key), EXCLUSIVE);
    }

    @ScalarFunction(
            name = "pg_advisory_xact_lock",
            arguments = {"int4", "int4"},
            returns = "void",
            volatility = VOLATILE)
    static void lockForTransaction(FunctionContext context, int high, int low) {
        context.transaction().lock(tag(context, high, low), EXCLUSIVE);
    }

    @ScalarFunction(name = "pg_advisory_xact_lock_shared", arguments = "int8", returns = "void", volatility = VOLATILE)
    static void lockForTransactionShared(FunctionContext context, long key) {
        context.transaction().lock(tag(context, key), SHARE);
    }

    @ScalarFunction(
            name = "pg_advisory_xact_lock_shared",
            arguments = {"int4", "int4"},
            returns = "void",
            volatility = VOLATILE)
    static void lockForTransactionShared(FunctionContext context, int high, int low) {
        context.transaction().lock(tag(context, high, low), SHARE);
    }

    @ScalarFunction(name = "pg_try_advisory_xact_lock", arguments = "int8", returns = "bool", volatility = VOLATILE)
    static boolean tryLockForTransaction(FunctionContext context, long key) {
        return context.transaction().tryLock(tag(context, key), EXCLUSIVE);
    }

    @ScalarFunction(
            name = "pg_try_advisory_xact_lock",
            arguments = {"int4", "int4"},
            returns = "bool",
            volatility = VOLATILE)
    static boolean tryLockForTransaction(FunctionContext context, int high, int low) {
        return context.transaction().tryLock(tag(context, high, low), EXCLUSIVE);
    }

    @ScalarFunction(
            name = "pg_try_advisory_xact_lock_shared",
            arguments = "int8",
            returns = "bool",
            volatility = VOLATILE)
    static boolean tryLockForTransactionShared(FunctionContext context, long key) {
        return context.transaction().tryLock(tag(context, key), SHARE);
    }

    @ScalarFunction(
            name = "pg_try_advisory_xact_lock_shared",
            arguments = {"int4", "int4"},
            returns = "bool",
            volatility = VOLATILE)
    static boolean tryLockForTransactionShared(FunctionContext context, int high, int low) {
        return context.transaction().tryLock(tag(context, high, low), SHARE);
    }

    @ScalarFunction(name = "pg_advisory_unlock", arguments = "int8", returns = "bool", volatility = VOLATILE)
    static boolean unlock(FunctionContext context, long key) {
        return release(context, tag(context, key), EXCLUSIVE);
    }

    @ScalarFunction(
            name = "pg_advisory_unlock",
            arguments = {"int4", "int4"},
            returns = "bool",
            volatility = VOLATILE)
    static boolean unlock(FunctionContext context, int high, int low) {
        return release(context, tag(context, high, low), EXCLUSIVE);
    }

    @ScalarFunction(name = "pg_advisory_unlock_shared", arguments = "int8", returns = "bool", volatility = VOLATILE)
    static boolean unlockShared(FunctionContext context, long key) {
        return release(context, tag(context, key), SHARE);
    }

    @ScalarFunction(
            name = "pg_advisory_unlock_shared",
            arguments = {"int4", "int4"},
            returns = "bool",
            volatility = VOLATILE)
    static boolean unlockShared(FunctionContext context, int high, int low) {
        return release(context, tag(context, high, low), SHARE);
    }

    @ScalarFunction(name = "pg_advisory_unlock_all", returns = "void", volatility = VOLATILE)
    static void unlockAll(FunctionContext context) {
        backend(context).unlockAllForSession();
    }

    private static boolean release(FunctionContext context, LockTag tag, LockMode mode) {
        boolean held = backend(context).unlockForSession(tag, mode);
        if (!held) {
            context.notice(Notice.warning(SqlState.WARNING, "you don't own a lock of type " + mode.label()));
        }
        return held;
    }

    private static Backend backend(FunctionContext context) {
        return context.transaction().backend();
    }

    private static LockTag tag(FunctionContext context, long key) {
        return new LockTag.Advisory(context.catalog().database().oid(), (int) (key >>> Integer.SIZE), (int) key, 1);
    }

    private static LockTag tag(FunctionContext context, int high, int low) {
        return new LockTag.Advisory(context.catalog().database().oid(), high, low, 2);
    }
}
