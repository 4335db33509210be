package rubus.catalog.privilege;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Something that a role may be allowed to do with an object. The order is that of the letters in an `aclitem`.
public enum Privilege {
    INSERT('a'),
    SELECT('r'),
    UPDATE('w'),
    DELETE('d'),
    TRUNCATE('D'),
    REFERENCES('x'),
    TRIGGER('t'),
    EXECUTE('X'),
    USAGE('U'),
    CREATE('C'),
    TEMPORARY('T'),
    CONNECT('c'),
    SET('s'),
    ALTER_SYSTEM('A');

    private final char letter;

    Privilege(char letter) {
        this.letter = letter;
    }

    /// The privilege that SQL calls `name`, in any letter case.
    public static @Nullable Privilege named(String name) {
        return name.equalsIgnoreCase("temp")
                ? TEMPORARY
                : Arrays.stream(values())
                        .filter(each -> each.sqlName().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(null);
    }

    public static @Nullable Privilege ofLetter(char letter) {
        return Arrays.stream(values())
                .filter(each -> each.letter == letter)
                .findFirst()
                .orElse(null);
    }

    public char letter() {
        return letter;
    }

    public String sqlName() {
        return name().replace('_', ' ');
    }

    @SuppressWarnings("EnumOrdinal") // The order is fixed by the stored form.
    int bit() {
        return 1 << ordinal();
    }
}
