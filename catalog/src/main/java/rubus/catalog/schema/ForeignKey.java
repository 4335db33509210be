package rubus.catalog.schema;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/// A rule that each row of one table, the child, has a row with the same key in another, the parent.
///
/// @param parentIndex the OID of the parent's unique index on those columns
/// @param matchFull whether a key may not be partly NULL; otherwise any NULL exempts a row
/// @param resetColumns those that `ON DELETE SET NULL` or `SET DEFAULT` names; empty for all
public record ForeignKey(
        int oid,
        String name,
        Side child,
        Side parent,
        int parentIndex,
        boolean matchFull,
        Action onUpdate,
        Action onDelete,
        List<Integer> resetColumns,
        Timing timing,
        boolean isValid)
        implements ConstraintDescriptor {

    /// A table's OID, and the [indexes][ColumnDescriptor#index] of the key's columns in it.
    public record Side(int table, List<Integer> columns) {}

    /// What becomes of the children when their parent's key goes, with its letter in `pg_constraint`.
    public enum Action {
        NO_ACTION('a'),
        RESTRICT('r'),
        CASCADE('c'),
        SET_NULL('n'),
        SET_DEFAULT('d');

        private final char code;

        Action(char code) {
            this.code = code;
        }

        public static Action of(char code) {
            return Arrays.stream(values())
                    .filter(action -> action.code == code)
                    .findFirst()
                    .orElseThrow();
        }

        public char code() {
            return code;
        }

        public String sql() {
            return name().replace('_', ' ');
        }
    }

    public ForeignKey with(String newName, Timing newTiming, boolean valid) {
        return new ForeignKey(
                oid,
                newName,
                child,
                parent,
                parentIndex,
                matchFull,
                onUpdate,
                onDelete,
                resetColumns,
                newTiming,
                valid);
    }

    /// A copy for a partition of the child.
    ///
    /// @param moved gives the index in the partition of each column
    public ForeignKey inherited(int newOid, String newName, int partition, IntUnaryOperator moved) {
        return new ForeignKey(
                newOid,
                newName,
                new Side(
                        partition, child.columns.stream().map(moved::applyAsInt).toList()),
                parent,
                parentIndex,
                matchFull,
                onUpdate,
                onDelete,
                resetColumns.stream().map(moved::applyAsInt).toList(),
                timing,
                isValid);
    }

    public ForeignKey withParentIndex(int index) {
        return new ForeignKey(
                oid, name, child, parent, index, matchFull, onUpdate, onDelete, resetColumns, timing, isValid);
    }
}
