package rubus.executor.access;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Database;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The options of CREATE and ALTER DATABASE. Those about text and tablespaces may only ask for what every database has.
record DatabaseOptions(Map<String, Option> given) {
    private static final Set<String> CHANGEABLE = Set.of("is_template", "allow_connections", "connection_limit");
    private static final Set<String> FIXED = Set.of(
            "owner",
            "template",
            "encoding",
            "locale",
            "lc_collate",
            "lc_ctype",
            "locale_provider",
            "strategy",
            "tablespace");
    private static final Set<String> ABSENT = Set.of("icu_locale", "icu_rules", "collation_version", "oid", "location");
    private static final Pattern CODE_POINT_LOCALE = Pattern.compile("(?i)C|POSIX|C\\.UTF-?8");

    /// Fails on an option that is unknown, or that asks for the impossible.
    void check(boolean creates, FunctionContext context) {
        for (Option option : given.values()) {
            if (ABSENT.contains(option.name())) {
                throw SqlException.notSupported("database option \"" + option.name() + "\"")
                        .at(option.position());
            }
            if (!CHANGEABLE.contains(option.name()) && !(creates && FIXED.contains(option.name()))) {
                throw new SqlException(SYNTAX_ERROR, "option \"" + option.name() + "\" not recognized")
                        .at(option.position());
            }
            if (option.value() != null) {
                checkValue(option.name(), option.value(), context);
            }
        }
    }

    @Nullable
    String text(String name) {
        Option option = given.get(name);
        return option == null ? null : option.value();
    }

    Database applyTo(Database database) {
        Option limit = valued("connection_limit");
        Option template = valued("is_template");
        Option open = valued("allow_connections");
        return new Database(
                database.oid(),
                database.name(),
                database.owner(),
                template == null ? database.isTemplate() : template.booleanValue(),
                open == null ? database.allowsConnections() : open.booleanValue(),
                limit == null ? database.connectionLimit() : connectionLimit(limit));
    }

    static int connectionLimit(Option option) {
        int limit;
        try {
            limit = Integer.parseInt(option.requiredValue());
        } catch (NumberFormatException e) {
            throw new SqlException(SYNTAX_ERROR, option.name() + " requires an integer value", e);
        }
        if (limit < -1) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "invalid connection limit: " + limit);
        }
        return limit;
    }

    private @Nullable Option valued(String name) {
        return text(name) == null ? null : given.get(name);
    }

    private static void checkValue(String name, String value, FunctionContext context) {
        switch (name) {
            case "encoding" -> {
                if (!value.matches("(?i)UTF[-_]?8|UNICODE|" + Database.UTF8_ENCODING)) {
                    throw SqlException.notSupported("a database in encoding \"" + value + "\"")
                            .hint("Use UTF8.");
                }
            }
            case "locale", "lc_collate", "lc_ctype" -> {
                // Dumps name the locale of the server that they come from, and should still restore.
                if (!CODE_POINT_LOCALE.matcher(value).matches()) {
                    context.notice(Notice.warning(
                            SqlState.WARNING,
                            "locale \"" + value + "\" is replaced by \"" + Database.LOCALE
                                    + "\", in which text sorts by code point"));
                }
            }
            case "locale_provider" -> {
                if (!value.equalsIgnoreCase("libc")) {
                    throw SqlException.notSupported("locale provider \"" + value + "\"");
                }
            }
            case "strategy" -> {
                if (!value.matches("(?i)wal_log|file_copy")) {
                    throw new SqlException(
                            INVALID_PARAMETER_VALUE, "invalid create database strategy \"" + value + "\"");
                }
            }
            case "tablespace" -> {
                if (!value.equals("pg_default")) {
                    throw new SqlException(UNDEFINED_OBJECT, "tablespace \"" + value + "\" does not exist");
                }
            }
            default -> {}
        }
    }
}
