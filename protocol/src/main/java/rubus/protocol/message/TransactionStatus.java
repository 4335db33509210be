package rubus.protocol.message;

/// Where a session stands when it is ready for a query.
public enum TransactionStatus {
    IDLE('I'),
    IN_BLOCK('T'),
    FAILED('E');

    private final char code;

    TransactionStatus(char code) {
        this.code = code;
    }

    char code() {
        return code;
    }
}
