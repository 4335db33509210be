package rubus.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.ServerSettings;
import rubus.storage.error.SqlException;

/// `postgresql.conf`: lines of `name = value`, where the sign is optional, a value that is more than one word is in
/// single quotes, and `#` starts a comment.
final class ConfigurationFile {
    private static final Pattern LINE = Pattern.compile("""
            (?x) \\s*+
            (?: (?<name> [\\w.]++ ) \\s*+ =?+ \\s*+
                (?: ' (?<quoted> (?: [^'\\\\] | '' | \\\\. )*+ ) ' | (?<word> [^\\s'\\#]++ ) ) \\s*+ )?
            (?: \\# .* )?""");

    private ConfigurationFile() {}

    /// `settings` with the values in the data directory's file, if it has one.
    static ServerSettings apply(Path directory, ServerSettings settings) throws IOException {
        Path file = directory.resolve("postgresql.conf");
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        ServerSettings result = settings;
        for (int i = 0; i < lines.size(); i++) {
            String place = " in file \"" + file + "\" line " + (i + 1);
            Matcher line = LINE.matcher(lines.get(i));
            if (!line.matches()) {
                throw new StartupException("syntax error" + place);
            }
            if (line.group("name") != null) {
                try {
                    result = result.with(line.group("name"), value(line), Assignment.Source.FILE);
                } catch (SqlException e) {
                    throw new StartupException(e.getMessage() + place, e);
                }
            }
        }
        return result;
    }

    private static String value(Matcher line) {
        String quoted = line.group("quoted");
        return quoted == null ? line.group("word") : quoted.replaceAll("['\\\\](.)", "$1");
    }
}
