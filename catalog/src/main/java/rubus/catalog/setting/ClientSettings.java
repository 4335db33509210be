package rubus.catalog.setting;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.Setting.Trait.NAME_LIST;
import static rubus.catalog.setting.Setting.Trait.REPORTED;
import static rubus.catalog.setting.Setting.Trait.SHAPES_PLANS;
import static rubus.catalog.setting.Setting.Trait.SURVIVES_RESET_ALL;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.TEXT;
import static rubus.catalog.setting.SettingTypes.choice;
import static rubus.catalog.setting.SettingTypes.only;

import java.util.List;
import java.util.Locale;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;

/// What a client says about itself, and how its SQL is read.
public final class ClientSettings {
    public enum MessageLevel {
        DEBUG5,
        DEBUG4,
        DEBUG3,
        DEBUG2,
        DEBUG1,
        LOG,
        NOTICE,
        WARNING,
        ERROR
    }

    public enum XmlOption {
        CONTENT,
        DOCUMENT
    }

    public static final Setting<String> APPLICATION_NAME = new Setting<>(
            "application_name",
            (_, text, _) -> printableName(text),
            "",
            USER,
            "The name of the client, as pg_stat_activity shows it.",
            REPORTED);

    public static final Setting<String> CLIENT_ENCODING = new Setting<>(
            "client_encoding", ClientSettings::encoding, "UTF8", USER, "The character set of the client.", REPORTED);

    public static final Setting<MessageLevel> CLIENT_MIN_MESSAGES = new Setting<>(
            "client_min_messages",
            choice(MessageLevel.class),
            MessageLevel.NOTICE,
            USER,
            "The least severe messages that the client is sent.");

    public static final Setting<NameList> SEARCH_PATH = new Setting<>(
            "search_path",
            NameList.TYPE,
            new NameList("\"$user\", public", List.of("$user", "public")),
            USER,
            "The schemas in which an unqualified name is looked up.",
            NAME_LIST,
            SHAPES_PLANS);

    public static final Setting<String> ROLE = new Setting<>(
            "role", TEXT, "none", USER, "The role that the session acts as.", SURVIVES_RESET_ALL, SHAPES_PLANS);

    public static final Setting<String> SESSION_AUTHORIZATION = new Setting<>(
            "session_authorization",
            TEXT,
            "postgres",
            USER,
            "The user of the session.",
            REPORTED,
            SURVIVES_RESET_ALL,
            SHAPES_PLANS);

    public static final Setting<Boolean> STANDARD_CONFORMING_STRINGS = new Setting<>(
            "standard_conforming_strings",
            only(BOOLEAN, on -> on),
            true,
            USER,
            "A backslash is an ordinary character in a plain string.",
            REPORTED);

    public static final Setting<Boolean> ESCAPE_STRING_WARNING = new Setting<>(
            "escape_string_warning", BOOLEAN, true, USER, "Warns of escapes in a plain string, which cannot have any.");

    public static final Setting<Boolean> CHECK_FUNCTION_BODIES = new Setting<>(
            "check_function_bodies", BOOLEAN, true, USER, "Checks the body of a function when it is created.");

    public static final Setting<Boolean> CHECK_ASSERTS =
            new Setting<>("plpgsql.check_asserts", BOOLEAN, true, USER, "Evaluates the ASSERT statements of PL/pgSQL.");

    public static final Setting<Boolean> QUOTE_ALL_IDENTIFIERS = new Setting<>(
            "quote_all_identifiers",
            BOOLEAN,
            false,
            USER,
            "Accepted for pg_dump. Definitions quote only the names that need it.");

    public static final Setting<Boolean> ROW_SECURITY = new Setting<>(
            "row_security",
            BOOLEAN,
            true,
            USER,
            "Applies row security policies instead of failing where there are any.");

    public static final Setting<XmlOption> XMLOPTION = new Setting<>(
            "xmloption",
            choice(XmlOption.class),
            XmlOption.CONTENT,
            USER,
            "Whether XML is read as a document or as a fragment.");

    private ClientSettings() {}

    /// Whether `client_min_messages` lets the notice through.
    public static boolean wants(SettingValues settings, Notice notice) {
        MessageLevel level = switch (notice.severity()) {
            case DEBUG -> MessageLevel.DEBUG1;
            case LOG -> MessageLevel.LOG;
            case NOTICE -> MessageLevel.NOTICE;
            case WARNING -> MessageLevel.WARNING;
            case INFO -> MessageLevel.ERROR;
        };
        return level.compareTo(settings.get(CLIENT_MIN_MESSAGES)) >= 0;
    }

    private static String printableName(String text) {
        String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
        return bytes.substring(0, Math.min(bytes.length(), PresetSettings.MAX_IDENTIFIER_LENGTH.defaultValue()))
                .replaceAll("[^ -~]", "?");
    }

    /// Text is never converted, which suits UTF8 and SQL_ASCII.
    private static String encoding(String name, String text, String current) {
        return switch (text.replaceAll("\\P{Alnum}", "").toLowerCase(Locale.ROOT)) {
            case "utf8", "unicode" -> "UTF8";
            case "sqlascii" -> "SQL_ASCII";
            default -> throw SqlException.notSupported("conversion between " + text + " and UTF8");
        };
    }
}
