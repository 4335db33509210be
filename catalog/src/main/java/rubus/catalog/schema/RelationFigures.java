package rubus.catalog.schema;

/// The size and age of a relation when it was last vacuumed or analyzed, on one segment or on all.
///
/// @param rows −1 if they were never counted
/// @param frozenXid the low 32 bits of an id before which every one in the table is frozen; 0 if it holds none
public record RelationFigures(int pages, double rows, int allVisiblePages, int frozenXid) {
    public static final RelationFigures UNKNOWN = new RelationFigures(0, -1, 0, 0);

    /// The figures of two segments together: the sum of the sizes, and the older of the ids.
    public RelationFigures plus(RelationFigures other) {
        return new RelationFigures(
                pages + other.pages,
                rows < 0 && other.rows < 0 ? -1 : Math.max(rows, 0) + Math.max(other.rows, 0),
                allVisiblePages + other.allVisiblePages,
                frozenXid - other.frozenXid < 0 ? frozenXid : other.frozenXid);
    }

    public RelationFigures withSize(int newPages, double newRows, int newAllVisiblePages) {
        return new RelationFigures(newPages, newRows, newAllVisiblePages, frozenXid);
    }

    public RelationFigures withFrozenXid(long xid) {
        return new RelationFigures(pages, rows, allVisiblePages, (int) xid);
    }
}
