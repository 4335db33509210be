package rubus.catalog.schema;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import rubus.storage.error.SqlException;

/// The kinds of relation, with their letters in `pg_class.relkind`.
public enum RelationKind {
    TABLE('r'),
    INDEX('i'),
    TOAST('t'),
    VIEW('v');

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

    /// The detail for an error that refuses an operation because of the relation's kind.
    public String notSupportedDetail() {
        String plural = switch (this) {
            case TABLE -> "tables";
            case INDEX -> "indexes";
            case TOAST -> "TOAST tables";
            case VIEW -> "views";
        };
        return "This operation is not supported for " + plural + ".";
    }
}
