package rubus.executor.session.statement;

/// Which of some values are binary rather than text: no flag for none, one for all, or one for each.
public record Formats(boolean[] binary) {
    public static final Formats TEXT = new Formats(new boolean[0]);
    public static final Formats BINARY = new Formats(new boolean[] {true});

    public boolean isBinary(int index) {
        return binary.length > 0 && binary[binary.length == 1 ? 0 : index];
    }

    public boolean covers(int count) {
        return binary.length <= 1 || binary.length == count;
    }
}
