package rubus.catalog.schema;

/// Where a column's value comes from when a statement gives none.
public sealed interface ColumnDefault {
    /// The value, which still has to be cast to the column's type.
    StoredExpression expression();

    /// The OID of its row in `pg_attrdef`; 0 if it has none.
    int oid();

    /// A `DEFAULT` clause.

    record Declared(int oid, StoredExpression expression) implements ColumnDefault {}

    /// `GENERATED ALWAYS AS (...) STORED`, which is computed whenever the row is written.
    record Generated(int oid, StoredExpression expression) implements ColumnDefault {}

    /// `GENERATED ... AS IDENTITY`.
    ///
    /// @param always whether a statement must say `OVERRIDING SYSTEM VALUE` to give a value of its own
    record Identity(int sequence, boolean always) implements ColumnDefault {
        @Override
        public int oid() {
            return 0;
        }

        @Override
        public StoredExpression expression() {
            return StoredExpression.nextValue(sequence);
        }
    }
}
