package rubus.storage.error;

/// The optional parts of an error, each with the byte that labels it on the wire.
public enum ErrorField {
    DETAIL('D'),
    HINT('H'),
    /// Counted in characters of the statement's text, from 1.
    POSITION('P'),
    /// Counted likewise, in the text of [#INTERNAL_QUERY].
    INTERNAL_POSITION('p'),
    /// A statement that the server ran for the client's, such as one in a function.
    INTERNAL_QUERY('q'),
    CONTEXT('W'),
    SCHEMA('s'),
    TABLE('t'),
    COLUMN('c'),
    DATA_TYPE('d'),
    CONSTRAINT('n'),
    ROUTINE('R');

    private final char label;

    ErrorField(char label) {
        this.label = label;
    }

    public char label() {
        return label;
    }
}
