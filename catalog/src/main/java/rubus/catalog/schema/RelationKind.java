package rubus.catalog.schema;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import rubus.catalog.privilege.Securable;
import rubus.storage.error.SqlException;

/// The kinds of relation, with their letters in `pg_class.relkind`.
public enum RelationKind {
    TABLE('r'),
    INDEX('i'),
    TOAST('t'),
    VIEW('v'),
    MATERIALIZED_VIEW('m'),
    SEQUENCE('S'),
    /// It has no rows. Its columns are the attributes of a type.
    COMPOSITE_TYPE('c'),
    /// The side table that lists a table's files.
    SEGMENT_FILES('o'),
    /// The side table that says which rows are deleted.
    VISIBILITY_MAP('M'),
    /// The side table that says where rows lie.
    BLOCK_DIRECTORY('b');

    /// The letters of a table that is partitioned, and of an index on one.
    public static final char PARTITIONED_TABLE_CODE = 'p';

    public static final char PARTITIONED_INDEX_CODE = 'I';

    private final char code;

    RelationKind(char code) {
        this.code = code;
    }

    public static RelationKind of(char code) {
        if (code == PARTITIONED_TABLE_CODE || code == PARTITIONED_INDEX_CODE) {
            return code == PARTITIONED_TABLE_CODE ? TABLE : INDEX;
        }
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

    /// Whether such a relation stores rows of its own, which can be indexed, vacuumed and analyzed.
    public boolean storesRows() {
        return this == TABLE || this == MATERIALIZED_VIEW;
    }

    /// Which privileges such a relation has.
    public Securable securable() {
        return this == SEQUENCE ? Securable.SEQUENCE : Securable.TABLE;
    }

    public boolean isSideTable() {
        return this == SEGMENT_FILES || this == VISIBILITY_MAP || this == BLOCK_DIRECTORY;
    }

    /// Whether such a relation is a table that lives and dies with another.
    public boolean isDependent() {
        return this == TOAST || isSideTable();
    }

    /// What messages call such a relation.
    public String noun() {
        return switch (this) {
            case TABLE -> "table";
            case INDEX -> "index";
            case TOAST -> "TOAST table";
            case VIEW -> "view";
            case MATERIALIZED_VIEW -> "materialized view";
            case SEQUENCE -> "sequence";
            case COMPOSITE_TYPE -> "composite type";
            case SEGMENT_FILES, VISIBILITY_MAP, BLOCK_DIRECTORY -> "side table";
        };
    }

    /// The [#noun] with its indefinite article.
    public String withArticle() {
        return (this == INDEX ? "an " : "a ") + noun();
    }

    /// The detail for an error that refuses an operation because of the relation's kind.
    public String notSupportedDetail() {
        return "This operation is not supported for " + noun() + (this == INDEX ? "es." : "s.");
    }
}
