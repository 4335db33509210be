package rubus.catalog.schema;

/// The size and age of a relation when it was last vacuumed or analyzed, on one segment or on all.
///
/// @param rows −1 if they were never counted
/// @param frozenXid the low 32 bits of an id before which every one in the table is frozen; 0 if it holds none
/// @param oldestMultiXact likewise for multixacts
public record RelationFigures(int pages, double rows, int allVisiblePages, int frozenXid, int oldestMultiXact) {
    public static final RelationFigures UNKNOWN = new RelationFigures(0, -1, 0, 0, 0);

    /// The figures of two segments together: the sum of the sizes, and the older of the ids.
    public RelationFigures plus(RelationFigures other) {
        return new RelationFigures(
                pages + other.pages,
                rows < 0 && other.rows < 0 ? -1 : Math.max(rows, 0) + Math.max(other.rows, 0),
                allVisiblePages + other.allVisiblePages,
                older(frozenXid, other.frozenXid),
                older(oldestMultiXact, other.oldestMultiXact));
    }

    public RelationFigures withSize(int newPages, double newRows, int newAllVisiblePages) {
        return new RelationFigures(newPages, newRows, newAllVisiblePages, frozenXid, oldestMultiXact);
    }

    public RelationFigures withAge(int newFrozenXid, int newOldestMultiXact) {
        return new RelationFigures(pages, rows, allVisiblePages, newFrozenXid, newOldestMultiXact);
    }

    private static int older(int one, int other) {
        return one - other < 0 ? one : other;
    }
}
