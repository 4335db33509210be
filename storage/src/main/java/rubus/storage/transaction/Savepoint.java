package rubus.storage.transaction;

/// A point that a transaction can return to.
public final class Savepoint {}
