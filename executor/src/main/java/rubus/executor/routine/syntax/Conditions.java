package rubus.executor.routine.syntax;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The names by which PL/pgSQL knows errors.
public final class Conditions {
    /// Stands for every error but a cancellation and a failed assertion.
    public static final String OTHERS = "others";

    private static final Pattern CODE = Pattern.compile("[0-9A-Z]{5}");
    private static final String CLASS_SUFFIX = "000";
    private static final Map<String, List<String>> CODES = read();

    private Conditions() {}

    public static boolean isCode(String text) {
        return CODE.matcher(text).matches();
    }

    /// The SQLSTATEs that have this name. A few names have two.
    public static List<String> codes(String name) {
        List<String> codes = CODES.get(name);
        if (codes == null) {
            throw new SqlException(SqlState.UNDEFINED_OBJECT, "unrecognized exception condition \"" + name + "\"");
        }
        return codes;
    }

    /// Whether a handler for the condition takes an error with this SQLSTATE. That of a class takes all its members.
    public static boolean covers(String condition, String code) {
        if (condition.equals(OTHERS)) {
            return !code.equals(SqlState.QUERY_CANCELED.code()) && !code.equals(SqlState.ASSERT_FAILURE.code());
        }
        return condition.equals(code) || (condition.endsWith(CLASS_SUFFIX) && condition.regionMatches(0, code, 0, 2));
    }

    private static Map<String, List<String>> read() {
        try (InputStream file = Objects.requireNonNull(Conditions.class.getResourceAsStream("conditions.txt"))) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(line -> line.split(" ", 2))
                    .collect(Collectors.groupingBy(
                            words -> words[1], Collectors.mapping(words -> words[0], Collectors.toUnmodifiableList())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
