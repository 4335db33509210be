package rubus.storage.wal;

import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The kinds of log record. Each body is described by the class that writes it.
public enum RecordType {
    PAGE_EDIT(1),
    TRUNCATION(2),
    FILE_FATE(3),
    COMMIT(4),
    RESERVATION(5),
    MULTIXACT(6),
    APPEND_WRITE(7),
    APPEND_TRUNCATION(8),
    APPEND_FATE(9),
    APPEND_REMOVAL(10),
    APPEND_SPARSE_WRITE(11);

    private static final RecordType[] ALL = values();

    private final int code;

    RecordType(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }

    static RecordType of(int code) {
        for (RecordType type : ALL) {
            if (type.code == code) {
                return type;
            }
        }
        throw new SqlException(SqlState.DATA_CORRUPTED, "unknown write-ahead log record type " + code);
    }
}
