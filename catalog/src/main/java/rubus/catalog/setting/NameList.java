package rubus.catalog.setting;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Identifiers separated by commas, as in `search_path`.
///
/// @param text the list as it was written
/// @param names its identifiers: unquoted, or else in lower case
public record NameList(String text, List<String> names) {
    static final SettingType<NameList> TYPE = (name, text, _) -> new NameList(text, parse(name, text));

    private static final Pattern ITEM =
            Pattern.compile("\\G\\s*+(?:\"((?:[^\"]++|\"\")*+)\"|([^\\s,\"][^\\s,]*+))\\s*+(?:,(?!\\s*+$)|$)");

    public static List<String> parse(String name, String text) {
        List<String> names = new ArrayList<>();
        Matcher item = ITEM.matcher(text);
        int end = 0;
        while (item.find()) {
            String quoted = item.group(1);
            names.add(
                    quoted != null
                            ? quoted.replace("\"\"", "\"")
                            : item.group(2).toLowerCase(Locale.ROOT));
            end = item.end();
        }
        if (!text.substring(end).isBlank()) {
            throw Setting.invalidValue(name, text).detail("List syntax is invalid.");
        }
        return List.copyOf(names);
    }

    @Override
    public String toString() {
        return text;
    }
}
