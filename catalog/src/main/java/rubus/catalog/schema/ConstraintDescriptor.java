package rubus.catalog.schema;

/// A named rule for the rows of a table.
public sealed interface ConstraintDescriptor
        permits ConstraintDescriptor.Key, ConstraintDescriptor.Check, ConstraintDescriptor.OfTrigger, ForeignKey {
    int oid();

    String name();

    /// False if rows that were there before the constraint may break it.
    boolean isValid();

    /// A primary key or unique constraint.
    ///
    /// @param index the OID of the index that enforces it, which has the same name
    record Key(int oid, String name, int index) implements ConstraintDescriptor {
        @Override
        public boolean isValid() {
            return true;
        }
    }

    /// The name by which SET CONSTRAINTS knows a constraint trigger.
    record OfTrigger(int oid, String name, Timing timing) implements ConstraintDescriptor {
        @Override
        public boolean isValid() {
            return true;
        }
    }

    /// A CHECK constraint.
    record Check(int oid, String name, StoredExpression condition, boolean isValid) implements ConstraintDescriptor {
        public Check with(String newName, boolean valid) {
            return new Check(oid, newName, condition, valid);
        }
    }
}
