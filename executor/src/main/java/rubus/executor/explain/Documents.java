package rubus.executor.explain;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Map;

/// Writes nested properties as JSON, YAML or XML. A value is a map, a list of maps or of texts, a text, a number or a
/// boolean.
final class Documents {
    private static final String STEP = "  ";

    private Documents() {}

    static String json(Map<String, Object> query) {
        return json(List.of(query), "");
    }

    static String yaml(Map<String, Object> query) {
        return yaml(List.of(query), "").strip();
    }

    static String xml(Map<String, Object> query) {
        return "<explain xmlns=\"http://www.postgresql.org/2009/explain\">\n" + xml("Query", query, STEP)
                + "</explain>";
    }

    private static String json(Object value, String indent) {
        String inner = indent + STEP;
        return switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(each -> "\n" + inner + scalar(each.getKey()) + ": " + json(each.getValue(), inner))
                        .collect(joining(",", "{", "\n" + indent + "}"));
            case List<?> list
            when list.getFirst() instanceof Map ->
                list.stream()
                        .map(item -> "\n" + inner + json(item, inner))
                        .collect(joining(",", "[", "\n" + indent + "]"));
            case List<?> list -> list.stream().map(Documents::scalar).collect(joining(", ", "[", "]"));
            default -> scalar(value);
        };
    }

    private static String yaml(Object value, String indent) {
        String inner = indent + STEP;
        return switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(each -> "\n" + indent + each.getKey() + ": " + yaml(each.getValue(), inner))
                        .collect(joining());
            case List<?> list ->
                list.stream()
                        .map(item -> "\n" + indent + "- " + yaml(item, inner).stripLeading())
                        .collect(joining());
            default -> scalar(value);
        };
    }

    private static String xml(String label, Object value, String indent) {
        String inner = indent + STEP;
        String content = switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(each -> xml(each.getKey().toString(), each.getValue(), inner))
                        .collect(joining("", "\n", indent));
            case List<?> list ->
                list.stream()
                        .map(item -> xml(item instanceof Map ? "Plan" : "Item", item, inner))
                        .collect(joining("", "\n", indent));
            default ->
                value.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        };
        String tag = label.replaceAll("[^\\w.]", "-");
        return indent + "<" + tag + ">" + content + "</" + tag + ">\n";
    }

    private static String scalar(Object value) {
        return value instanceof String text
                ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
                : value.toString();
    }
}
