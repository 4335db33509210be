package rubus.catalog.schema;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import rubus.storage.error.SqlException;

/// The kinds of relation, with their letters in `pg_class.relkind`.
public enum RelationKind {
    TABLE('r'),
    INDEX('i'),
    TOAST('t'),
    VIEW('v'),
    /// The side table that lists a table's files.
    SEGMENT_FILES('o'),
    /// The side table that says which rows are deleted.
    VISIBILITY_MAP('M'),
    /// The side table that says where rows lie.
    BLOCK_DIRECTORY('b');

    private final char code;

    RelationKind(char code) {
        this.code = code;
    }

    public static RelationKind of(char code) {
        for (RelationKind kind : values()) {
            if (kind.code == code) {
                return kind;
            }
        }
        throw new SqlException(DATA_CORRUPTED, "unrecognized relation kind \"" + code + "\"");
    }

    public char code() {
        return code;
    }

    public boolean isSideTable() {
        return this == SEGMENT_FILES || this == VISIBILITY_MAP || this == BLOCK_DIRECTORY;
    }

    /// Whether such a relation is a table that lives and dies with another.
    public boolean isDependent() {
        return this == TOAST || isSideTable();
    }

    /// The detail for an error that refuses an operation because of the relation's kind.
    public String notSupportedDetail() {
        String plural = switch (this) {
            case TABLE -> "tables";
            case INDEX -> "indexes";
            case TOAST -> "TOAST tables";
            case VIEW -> "views";
            case SEGMENT_FILES, VISIBILITY_MAP, BLOCK_DIRECTORY -> "side tables";
        };
        return "This operation is not supported for " + plural + ".";
    }
}
