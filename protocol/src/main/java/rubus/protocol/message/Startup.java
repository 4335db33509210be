package rubus.protocol.message;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// What a client asks for when it connects.
///
/// @param settings in the order in which they apply: those inside `options`, then the other parameters
/// @param extensions the names of the protocol extensions that it would like
public record Startup(String user, String database, Map<String, String> settings, List<String> extensions) {
    private static final String EXTENSION_PREFIX = "_pq_.";
    private static final Pattern WORD = Pattern.compile("(?s)(?:[^\\s\\\\]++|\\\\.)++");

    /// Reads what follows the protocol version: pairs of name and value, then an empty name.
    public static Startup read(MessageReader message) {
        String user = "";
        String database = "";
        Map<String, String> settings = new LinkedHashMap<>();
        Map<String, String> parameters = new LinkedHashMap<>();
        List<String> extensions = new ArrayList<>();
        for (String name = message.readString(); !name.isEmpty(); name = message.readString()) {
            String value = message.readString();
            switch (name) {
                case "user" -> user = value;
                case "database" -> database = value;
                case "options" -> readOptions(value, settings);
                case "replication" -> refuseReplication(value);
                case String extension when extension.startsWith(EXTENSION_PREFIX) -> extensions.add(extension);
                default -> parameters.put(name, value);
            }
        }
        message.finish();
        if (user.isEmpty()) {
            throw new ProtocolException(
                    ProtocolException.INVALID_AUTHORIZATION_SPECIFICATION,
                    "no PostgreSQL user name specified in startup packet");
        }
        settings.putAll(parameters);
        return new Startup(user, database.isEmpty() ? user : database, settings, extensions);
    }

    /// Reads `-c name=value` and `--name=value`. A backslash makes the next character part of a word.
    private static void readOptions(String options, Map<String, String> settings) {
        Iterator<String> words = WORD.matcher(options)
                .results()
                .map(word -> word.group().replaceAll("(?s)\\\\(.)", "$1"))
                .iterator();
        while (words.hasNext()) {
            String word = words.next();
            if (word.equals("-c") && words.hasNext()) {
                word += words.next();
            }
            int equals = word.indexOf('=');
            if (equals < 0 || !(word.startsWith("-c") || word.startsWith("--"))) {
                throw new ProtocolException(
                        ProtocolException.SYNTAX_ERROR, "invalid command-line argument for server process: " + word);
            }
            settings.put(word.substring(2, equals).replace('-', '_'), word.substring(equals + 1));
        }
    }

    private static void refuseReplication(String value) {
        if (!value.matches("(?i)false|off|no|0")) {
            throw new ProtocolException(ProtocolException.FEATURE_NOT_SUPPORTED, "replication is not supported");
        }
    }
}
